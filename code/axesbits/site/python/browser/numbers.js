// The choice between the textbook's numbers and a practice set, and all that shows which is in use.

import { answers, element, follow, page, practiceArgument, say, work } from "./page.js";
import { withProgress } from "./progress.js";
import { Halted, call, prepare } from "./python.js";
import { prose } from "./result.js";

const places = page.expressions.map((_, index) => [...document.querySelectorAll(`.ab-given-${index}`)]);
const textbook = places.map(([place]) => place.textContent);

/** The value of each of the page's expressions, for the numbers in use. */
export const values = () => page.expressions.map((expression, index) => answers.practice()?.values[expression] ?? textbook[index]);

/** A place in the setup cell, just inside its last bracket. */
function inSetup() {
  const texts = document.createTreeWalker(document.querySelector(".tag_setup pre"), NodeFilter.SHOW_TEXT);
  let last;
  while (texts.nextNode()) if (texts.currentNode.data.includes(")")) last = texts.currentNode;
  const place = element("span", {});
  last.splitText(last.data.lastIndexOf(")")).before(place);
  return place;
}

async function draw(report) {
  const old = work.get("practice")?.seed;
  let seed;
  do seed = 1000 + Math.floor(9000 * Math.random());
  while (seed === old);
  await prepare(seed, report);
  const set = await call("describe", { expressions: page.expressions });
  work.set("practice", { seed, ...set });
  work.set("practising", true);
  work.clear(`answers:${old}:`);
}

export function connectNumbers() {
  const bar = document.querySelector(".ab-choice");
  const [toTextbook, toPractice, drawButton] = [".ab-textbook", ".ab-practice", ".ab-draw"].map((name) => bar.querySelector(name));
  const [whileBusy, argument] = [withProgress(bar, drawButton), inSetup()];

  for (const button of document.querySelectorAll(".ab-textbook")) {
    button.addEventListener("click", () => work.set("practising", undefined));
  }
  toPractice.addEventListener("click", () => work.set("practising", true));
  drawButton.addEventListener("click", () =>
    whileBusy(draw).catch((reason) => {
      if (!(reason instanceof Halted)) throw reason;
      bar.querySelector(".ab-progress").replaceChildren(element("span", {}, ...prose(reason.message)));
    }),
  );

  follow(
    () => [answers.drawn()?.seed, answers.practice()?.seed, values()],
    ([drawn, seed, shown]) => {
      const practising = seed !== undefined;
      toTextbook.setAttribute("aria-pressed", !practising);
      toPractice.setAttribute("aria-pressed", practising);
      Object.assign(toPractice, { hidden: drawn === undefined, textContent: say("numbers.practice", { seed: drawn }) });
      argument.textContent = practiceArgument(seed);
      places.forEach((same, index) => {
        for (const place of same) {
          place.textContent = shown[index];
          place.classList.toggle("ab-changed", shown[index] !== textbook[index]);
        }
      });
      for (const note of document.querySelectorAll(".ab-whose")) {
        note.hidden = !practising;
        note.firstElementChild.textContent = say(note.dataset.words, { seed });
      }
    },
  );
}
