// The workbench of a problem's page. The build bundles this folder with CodeMirror, as workbench.js.

import { connectCells } from "./cells.js";
import { download } from "./download.js";
import { connectExplanations } from "./explanations.js";
import { connectNumbers } from "./numbers.js";
import { answers, follow, page, say, work } from "./page.js";
import { stop } from "./python.js";

connectCells();
connectExplanations();
connectNumbers();

const bar = document.querySelector(".ab-work");
bar.querySelector(".ab-download").addEventListener("click", download);
bar.querySelector(".ab-reset").addEventListener("click", () => {
  if (!confirm(say("confirm_reset"))) return;
  stop("reset");
  work.clear();
});
follow(answers.right, (right) => {
  const count = page.numbers.length;
  bar.dataset.done = right === count;
  bar.querySelector(".ab-score").textContent = say(right === count ? "all_right" : "score", { right, count });
});
