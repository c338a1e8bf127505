// The cells: each joins an editor, the stored work and Python.

import { createEditor } from "./editor.js";
import { answers, codeOf, follow, page, say, work } from "./page.js";
import { withProgress } from "./progress.js";
import { Halted, call, prepare, ran } from "./python.js";
import { message, printed, resultNodes } from "./result.js";

const parts = page.cells.filter(({ part }) => part);
const editors = new Map();
const runners = new Map();

/** Bring Python to where a notebook would be: the parts above this cell, as they last ran, have made their names. */
async function catchUp(cell, seed, report) {
  const wasReset = parts.some(({ id }) => ran.has(id) && work.get(`ran:${id}`) === undefined);
  await prepare(seed, report, wasReset);
  for (const { id, label } of cell.part ? parts.slice(0, parts.indexOf(cell)) : parts) {
    const code = work.get(`ran:${id}`);
    if (code === undefined || ran.get(id) === code) continue;
    report(say("progress.restoring", { cell: label }));
    await call("restore", { cell: id, code });
    ran.set(id, code);
  }
}

function connect(cell) {
  const { id } = cell;
  const box = document.querySelector(`.ab-cell[data-cell="${id}"]`);
  const [button, shown] = [box.querySelector(".ab-run"), box.querySelector(".ab-result")];
  const whileBusy = withProgress(box, button);
  // The code that a result is about. An untouched starter is null, since each edition has its own comments.
  const basis = () => (id === "check" ? [...parts, cell] : [cell]).map((each) => work.get(`code:${each.id}`) ?? null);

  const editor = createEditor(box.querySelector(".ab-editor"), {
    code: codeOf(cell),
    label: say("editor", { cell: cell.label }),
    describedBy: `ab-keys-${id}`,
    empty: say("empty"),
    onEdit: (code) => work.set(`code:${id}`, code === cell.starter ? undefined : code),
    onRun: start,
  });
  editors.set(id, editor);
  runners.set(id, run);
  button.addEventListener("click", start);
  follow(() => codeOf(cell), editor.show);
  follow(state, show);

  function state() {
    const result = work.get(answers.field("result", id));
    const edited = Boolean(result) && JSON.stringify(result.code) !== JSON.stringify(basis());
    const rightInBoxes = (result?.verdicts ?? []).map(({ name }) => name).filter((name) => answers.typed(name)?.status === "right");
    return { result, edited, rightInBoxes };
  }

  function show(now) {
    shown.replaceChildren(...resultNodes(id, now, (cell, line) => editors.get(cell).goTo(line)));
    shown.classList.toggle("ab-old", now.edited);
    const error = now.edited ? undefined : now.result?.error;
    editor.blame(error?.cell === id ? error.line : undefined);
  }

  async function execute(report) {
    const [field, code, result] = [answers.field("result", id), codeOf(cell), { code: basis(), output: "" }];
    const explanations = Object.fromEntries(Object.keys(page.explanations).map((name) => [name, work.get(`why:${name}`) ?? ""]));
    await catchUp(cell, answers.practice()?.seed, report);
    report(say("progress.running"));
    let frame;
    try {
      const reply = await call("run", { cell: id, code, explanations }, ({ text, cut }) => {
        Object.assign(result, { output: result.output + text, cut });
        cancelAnimationFrame(frame);
        frame = requestAnimationFrame(() => shown.replaceChildren(...printed(result)));
      });
      Object.assign(result, reply);
      ran.set(id, code);
      if (cell.part) work.set(`ran:${id}`, code); // only code that came to an end is ever run unasked
    } catch (reason) {
      if (reason.key === "reset") throw reason;
      result.halted = { key: reason.key, cause: reason.cause };
    } finally {
      cancelAnimationFrame(frame);
    }
    answers.keep(field, result);
    show(state());
  }

  async function run() {
    try {
      await whileBusy(execute);
    } catch (reason) {
      if (!(reason instanceof Halted)) throw reason;
      show(state());
      shown.prepend(message(reason.message));
    }
  }

  async function start() {
    if (box.dataset.state === "busy") return;
    shown.setAttribute("aria-live", "polite"); // not sooner, or stored results would be read out too
    const before = id === "check" && location.protocol !== "file:" ? parts.map((part) => runners.get(part.id)()) : [];
    await Promise.all([...before, run()]);
    const { top, bottom } = button.getBoundingClientRect();
    const watching = box.contains(document.activeElement) ? top > 0 && top < 2 * innerHeight : top > 0 && bottom < innerHeight;
    if (watching) shown.scrollIntoView({ block: "nearest" });
  }
}

export const connectCells = () => page.cells.forEach(connect);
