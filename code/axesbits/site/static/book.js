// Mends what the theme leaves undone.
(() => {
  const labels = window.axesbitsLabels;

  // Sphinx's search and the copy buttons word their own messages.
  Object.assign(Documentation.TRANSLATIONS, labels);
  for (const [name, english] of Object.entries(messages.en)) messages.en[name] = labels[english] ?? english;

  // A page opened from disk may not fetch others, which is how search makes its excerpts.
  if (location.protocol === "file:") DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = false;

  // Save a notebook instead of showing its JSON.
  for (const link of document.querySelectorAll(".btn-download-notebook-button")) link.download = "";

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
