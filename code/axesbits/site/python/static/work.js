// The reader's work, kept in this browser, and the marks in the contents. docs/browser.md gives the stored format.
window.axesbitsWork = (() => {
  const FORMAT = "axesbits:1:";
  const unsaved = new Map(); // what storage refused lasts as long as the page
  const watchers = [];
  const changed = () => watchers.forEach((watcher) => watcher());

  function read(key) {
    try {
      return unsaved.has(key) ? unsaved.get(key) : (JSON.parse(localStorage.getItem(key)) ?? undefined);
    } catch {
      return undefined;
    }
  }

  function write(key, value) {
    try {
      if (value === undefined) localStorage.removeItem(key);
      else localStorage.setItem(key, JSON.stringify(value));
      unsaved.delete(key);
    } catch {
      unsaved.set(key, value);
    }
  }

  function keys() {
    try {
      return [...unsaved.keys(), ...Object.keys(localStorage)];
    } catch {
      return [...unsaved.keys()];
    }
  }

  /** One problem's work. Each field has a key of its own, so a tab writes only what was changed in it. */
  function of(number) {
    const prefix = `${FORMAT}${number}:`;
    return {
      get: (field) => read(prefix + field),
      set(field, value) {
        write(prefix + field, value);
        changed();
      },
      clear(start = "") {
        for (const key of keys()) if (key.startsWith(prefix + start)) write(key, undefined);
        changed();
      },
      /** Call now, and after every change from this tab or another. */
      watch(watcher) {
        watchers.push(watcher);
        watcher();
      },
      blocked: () => unsaved.size > 0,
    };
  }

  addEventListener("storage", changed);
  addEventListener("pageshow", ({ persisted }) => persisted && changed()); // Back may wake a frozen page

  const label = document.currentScript.dataset.done;
  for (const link of document.querySelectorAll(".bd-sidebar-primary a.reference")) {
    const number = link.pathname.match(/\/problem-(\d+)(\.html)?$/)?.[1];
    if (!number) continue;
    const work = of(number);
    const mark = Object.assign(document.createElement("b"), { className: "ab-done", textContent: "✓", title: label });
    mark.setAttribute("role", "img");
    mark.setAttribute("aria-label", label);
    mark.style.cssText = "position:absolute;right:.2em;top:.25em;color:var(--pst-color-success)";
    link.style.position = "relative";
    work.watch(() => (work.get("done") ? link.append(mark) : mark.remove()));
  }
  return of;
})();
