// A problem's answers: which numbers are in use, what was typed for them, and whether the problem is done.
// This needs no Python. The self-check and the workbench both find it under the name below.
window.axesbitsAnswers = (() => {
  const page = JSON.parse(document.getElementById("ab-problem").textContent);
  const work = window.axesbitsWork(page.number);

  /** The last practice set drawn, unless the statement has since come to need values that it lacks. */
  function drawn() {
    const set = work.get("practice");
    return page.expressions?.every((expression) => set?.values?.[expression] !== undefined) ? set : undefined;
  }

  const practice = () => (work.get("practising") ? drawn() : undefined);
  const field = (kind, name) => `answers:${practice()?.seed ?? "textbook"}:${kind}:${name}`;
  const typed = (name) => work.get(field("typed", name));

  /** How many of the numbers are right, in their boxes or in code. */
  function right() {
    const verdicts = (page.cells ?? []).flatMap(({ id }) => work.get(field("result", id))?.verdicts ?? []);
    const inCode = (name) => verdicts.some((verdict) => verdict.name === name && verdict.status === "right");
    return page.numbers.filter((name) => typed(name)?.status === "right" || inCode(name)).length;
  }

  function keep(key, value) {
    work.set(key, value);
    if (right() === page.numbers.length) work.set("done", true);
  }

  let warned = false;
  work.watch(() => {
    if (warned || !work.blocked()) return;
    warned = true;
    const warning = Object.assign(document.createElement("div"), { className: "ab-blocked ab-bar" });
    const close = Object.assign(document.createElement("button"), { textContent: page.words.close });
    close.onclick = () => warning.remove();
    warning.setAttribute("role", "alert");
    warning.append(Object.assign(document.createElement("span"), { textContent: page.words.blocked }), close);
    document.body.append(warning);
  });

  return {
    ...{ page, work, drawn, practice, field, typed, right, keep, watch: work.watch },
    keepTyped: (name, answer) => keep(field("typed", name), answer),
    box: (name) => practice()?.boxes[page.language].find((box) => box.name === name),
  };
})();
