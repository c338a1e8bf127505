// An explorer that fills the screen. It is a popover, which fills the window whatever holds it. The window
// itself goes full screen where the browser allows that: after a click, but not after a reload.

const CORNERS = { enter: "M1 5V1h4M9 1h4v4M13 9v4H9M5 13H1V9", leave: "M5 1v4H1M13 5H9V1M9 13V9h4M1 9h4v4" };

class Lecture {
  on = false;
  #covered = [];

  constructor(root, ui, { changed, signal }) {
    Object.assign(this, { root, ui, changed });
    this.button = element("button", ui.panels.parentElement, { type: "button", class: "ab-lecture", "data-button": "lecture" });
    this.button.onclick = () => (this.on ? this.leave() : this.enter({ fullScreen: true }));
    this.#label("enter");
    document.addEventListener("fullscreenchange", () => document.fullscreenElement || this.leave(), { signal });
    window.addEventListener("keydown", (event) => event.key === "Escape" && this.leave(), { signal, capture: true });
    signal.addEventListener("abort", () => this.leave());
  }

  enter({ fullScreen = false } = {}) {
    this.on = true;
    if (fullScreen) document.documentElement.requestFullscreen?.().catch(() => {}); // refused: the window will do
    for (let inner = this.root; inner !== document.body; inner = inner.parentElement) {
      this.#covered.push(...[...inner.parentElement.children].filter((other) => other !== inner && !other.inert));
    }
    for (const other of this.#covered) other.inert = true;
    document.documentElement.classList.add("ab-lecturing");
    this.root.popover = "manual";
    this.root.showPopover();
    this.root.querySelector("[data-control]")?.focus({ preventScroll: true });
    this.#label("leave");
    this.changed();
  }

  leave() {
    if (!this.on) return;
    this.on = false;
    if (document.fullscreenElement) document.exitFullscreen();
    for (const other of this.#covered.splice(0)) other.inert = false;
    document.documentElement.classList.remove("ab-lecturing");
    this.root.popover = null;
    this.button.focus({ preventScroll: true });
    this.#label("enter");
    this.changed();
  }

  #label(action) {
    const icon = `<svg viewBox="0 0 14 14" aria-hidden="true">${strokeMark(CORNERS[action], { width: 1.6 })}</svg>`;
    this.button.innerHTML = icon + escapeText(this.ui.say(`explorer.lecture.${action}`));
  }
}
