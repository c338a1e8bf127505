// Mends what the theme leaves undone.
(() => {
  const labels = window.axesbitsLabels;

  // The copy buttons word their own messages.
  for (const [name, english] of Object.entries(messages.en)) messages.en[name] = labels[english] ?? english;

  // On a phone the contents cover the page, and a link to one of its sections does not load a new one.
  for (const drawer of document.querySelectorAll("dialog[id$=sidebar-modal]")) {
    drawer.addEventListener("click", ({ target }) => {
      const link = target.closest("a[href^='#']");
      if (!link) return;
      drawer.close();
      // Closing gives the focus back to the header's button. Following the link again moves it to the section.
      drawer.addEventListener("close", () => location.replace(link.href), { once: true });
    });
  }

  // Whatever scrolls sideways must be reachable by keyboard, also once its fold is opened.
  const reachable = new ResizeObserver((boxes) => {
    for (const { target } of boxes) if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
  });
  for (const box of document.querySelectorAll("article :is(pre, div.math, .output, .pst-scrollable-table-container)")) {
    reachable.observe(box);
  }

  // Paper is white, whichever theme is on screen.
  const root = document.documentElement.dataset;
  let onScreen;
  addEventListener("beforeprint", () => ([onScreen, root.theme] = [onScreen ?? root.theme, "light"]));
  addEventListener("afterprint", () => ([root.theme, onScreen] = [onScreen ?? root.theme, undefined]));
})();
