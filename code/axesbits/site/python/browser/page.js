// What the workbench's modules share: the page's data, the stored work, and two helpers.

export const answers = window.axesbitsAnswers;
export const { page, work } = answers;

export const say = (key, blanks = {}) => page.words[key].replace(/\{(\w+)\}/g, (_, name) => blanks[name]);

/** An element. Children that are strings stay text, and those that are missing are left out. */
export function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.filter(Boolean));
  return node;
}

/** Call `show` with what `read` gives, now and whenever that changes. */
export function follow(read, show) {
  let shown;
  work.watch(() => {
    const value = read();
    const text = JSON.stringify([value]);
    if (text === shown) return;
    shown = text;
    show(value);
  });
}

export const codeOf = ({ id, starter }) => work.get(`code:${id}`) ?? starter;

/** What follows the problem's number in the call of `givens`. */
export const practiceArgument = (seed) => (seed === undefined ? "" : `, practice=${seed}`);
export const setupFor = (seed) => page.setup.replace(/\)$/, `${practiceArgument(seed)})`);
