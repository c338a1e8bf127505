// A bar's Stop button and its line of progress.

import { element, say } from "./page.js";
import { inTurn, stop } from "./python.js";

/** Gives a function that runs `job(report)` in its turn, while `box` shows it as busy. */
export function withProgress(box, startButton) {
  const [stopButton, line] = [box.querySelector(".ab-stop"), box.querySelector(".ab-progress")];
  const [meter, words] = [element("progress", { "aria-hidden": "true" }), element("span", {})];
  stopButton.addEventListener("click", () => stop("stopped"));

  function report(text, share) {
    if (words.textContent !== text) words.textContent = text; // a screen reader repeats every change
    if (share === undefined) meter.removeAttribute("value");
    else meter.value = share;
  }

  function busy(state) {
    if (!state && document.activeElement === stopButton) startButton.focus();
    box.dataset.state = state ? "busy" : "idle";
    startButton.setAttribute("aria-disabled", state);
    stopButton.hidden = !state;
    line.replaceChildren(...(state ? [meter, words] : []));
  }

  return async (job) => {
    if (box.dataset.state === "busy") return;
    busy(true);
    report(say("progress.waiting"));
    try {
      return await inTurn(() => job(report));
    } finally {
      busy(false);
    }
  };
}
