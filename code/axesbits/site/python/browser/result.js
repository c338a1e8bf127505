// What stands under a cell after a run: printed text, an error, and verdicts.

import { element, page, say } from "./page.js";

/** Words in which `backticks` mark code. */
export const prose = (text) => text.split("`").map((piece, index) => (index % 2 ? element("code", {}, piece) : piece));

export const message = (text) => element("div", { class: "ab-message" }, ...prose(text));

export function printed({ output, cut }) {
  if (!output) return [];
  const attributes = { class: "ab-printed", tabindex: "0", role: "group", "aria-label": say("printed") };
  return [element("pre", attributes, output), ...(cut ? [message(say("cut"))] : [])];
}

function fault(error, id, goTo) {
  let place;
  if (error.line) {
    const cell = page.cells.find((each) => each.id === error.cell)?.label;
    const link = element("button", { type: "button" }, say(error.cell === id ? "line" : "line_of", { ...error, cell }));
    link.addEventListener("click", () => goTo(error.cell, error.line));
    place = element("div", { class: "ab-place" }, link, element("code", {}, error.source));
  }
  const advice = error.advice && element("div", {}, ...prose(say(`advice.${error.advice}`, error)));
  return element("div", { class: "ab-error" }, place, element("samp", {}, error.message), advice);
}

function verdictList(verdicts, rightInBoxes) {
  const items = verdicts.map(({ name, status, reply }, index) => {
    const [sign, colour] = page.signs[status] ?? page.signs.blank;
    let text = reply[page.language];
    if (status === "blank" && rightInBoxes.includes(name)) text = say("right_in_box");
    else if (!["right", "blank"].includes(status) && reply.en === verdicts[index - 1]?.reply.en) text = say("likewise");
    return element(
      "li",
      { "data-name": name, "data-status": status },
      element("b", { "aria-hidden": "true", style: `color:${colour}` }, sign),
      element("span", {}, element("code", {}, name), " ", text),
    );
  });
  const right = verdicts.filter(({ status }) => status === "right").length;
  const summary = element("strong", {}, say("summary", { right, count: verdicts.length }));
  return element("div", { class: "ab-verdicts" }, summary, element("ul", {}, ...items));
}

/** The nodes for a stored result. `edited` says that the code has changed since. */
export function resultNodes(id, { result, edited, rightInBoxes }, goTo) {
  if (!result) return [];
  const { error, verdicts = [], halted } = result;
  const nodes = printed(result);
  if (halted) nodes.push(message(say(`halted.${halted.key}`, halted)));
  if (error) nodes.push(fault(error, id, goTo));
  if (verdicts.some(({ status }) => status !== "blank")) nodes.push(verdictList(verdicts, rightInBoxes));
  else if (verdicts.length && !error) nodes.push(message(say("no_answer")));
  if (!nodes.length) nodes.push(message(say("silent")));
  return edited ? [element("div", { class: "ab-edited" }, say("edited")), ...nodes] : nodes;
}
