// Mark the words that a search result names in its address, and bring the one that it leads to into view.
(() => {
  const words = new URLSearchParams(location.search).getAll("highlight").filter((word) => word.trim());
  const article = document.querySelector("article");
  if (!words.length) return;

  const literal = (word) => word.replace(/[.*+?^${}()|[\]\\]/g, "\\$&").replace(/\s+/g, "\\s*");
  const whole = (word) => `${/^[a-z]/i.test(word) ? "(?<![a-z])" : ""}${literal(word)}${/[a-z]$/i.test(word) ? "(?![a-z])" : ""}`;
  const pattern = (spell) => new RegExp(words.sort((a, b) => b.length - a.length).map(spell).join("|"), "gi");

  // A phrase can run across several text nodes, so match in their joined text.
  const nodes = [];
  let text = "";
  for (const walker = document.createTreeWalker(article, NodeFilter.SHOW_TEXT); walker.nextNode(); ) {
    const node = walker.currentNode;
    if (node.parentElement.closest("script, style, svg, textarea, button, .math, .ab-widget")) continue;
    nodes.push({ node, start: text.length, end: (text += node.data).length });
  }
  for (const { index: from, 0: word } of [...text.matchAll(pattern(whole))].reverse()) {
    const to = from + word.length;
    for (const { node, start, end } of nodes.filter(({ start, end }) => start < to && end > from)) {
      const range = new Range();
      range.setStart(node, Math.max(from, start) - start);
      range.setEnd(node, Math.min(to, end) - start);
      range.surroundContents(Object.assign(document.createElement("mark"), { className: "ab-mark" }));
    }
  }
  // A formula is a drawing, and is marked whole. An excerpt spells its x₂ where the MathML has x2.
  const inFormula = pattern((word) => (/^[a-z]{3}/i.test(word) ? whole : literal)(word.normalize("NFKC")));
  for (const formula of article.querySelectorAll("span.math")) {
    if (formula.textContent.search(inFormula) >= 0) formula.classList.add("ab-mark");
  }

  const passage = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  const target = (passage ?? article).querySelector(".ab-mark") ?? passage;
  for (let fold = target; (fold = fold?.parentElement.closest("details")); ) fold.open = true;
  if (passage) {
    // The browser itself scrolls to the passage, more than once, so the passage's margin must say where to stop.
    const down = target.getBoundingClientRect().top - passage.getBoundingClientRect().top;
    passage.style.scrollMarginTop = `${innerHeight / 4 - down}px`;
  }
  (passage ?? target)?.scrollIntoView({ behavior: "instant" });

  const button = Object.assign(document.createElement("button"), { className: "ab-unmark" });
  button.textContent = document.currentScript.dataset.unmark;
  button.addEventListener("click", () => {
    for (const mark of article.querySelectorAll("mark.ab-mark")) mark.replaceWith(...mark.childNodes);
    for (const formula of article.querySelectorAll(".ab-mark")) formula.classList.remove("ab-mark");
    const address = new URL(location);
    address.searchParams.delete("highlight");
    history.replaceState(history.state, "", address);
    button.remove();
  });
  article.before(button);
})();
