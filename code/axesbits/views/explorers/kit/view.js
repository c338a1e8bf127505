// The anywidget view: it calls the script's draw(ui, data, values) whenever a control moves.

function render({ model, el, signal }) {
  const spec = JSON.parse(model.get("spec"));
  const controls = new Controls(model, spec.controls);
  let root, due;

  const drawNow = () => {
    due = false;
    ui.pass(() => draw(ui, spec.data, controls.values));
    if (root) controls.label(root, ui.valueTexts);
  };
  // Once for all the changes that one event makes, and before the frame that follows it.
  const redraw = () => {
    if (!due) queueMicrotask(drawNow);
    due = true;
  };
  const ui = new Board(el, spec, { set: (values) => controls.set(values), redraw });
  for (const name of controls.names) model.on(`change:at_${name}`, redraw);
  drawNow();

  // The view is rendered before it is put beside its controls, and is not told when that happens.
  (function adopt() {
    const found = el.closest(".ab-explorer");
    if (signal.aborted) return;
    if (!found || !controls.arrived(found)) return void setTimeout(adopt, 5);
    root = found;
    const relabel = () => controls.label(root, ui.valueTexts);
    relabel();
    new MutationObserver(relabel).observe(root, { subtree: true, attributeFilter: ["aria-valuetext"] });
    // Arrow keys belong to the controls, not to JupyterLab's cells or the theme's page turning.
    root.dataset.lmSuppressShortcuts = true;
    root.addEventListener("keydown", (event) => event.key.startsWith("Arrow") && event.stopPropagation());
    Object.assign(root, { lang: spec.language, role: "group", ariaLabel: spec.words.name ?? ui.say("explorer.name") });
    root.dataset.explorer = spec.name;
  })();

  let onScreen;
  const show = ({ values, camera }) => {
    controls.set(values);
    Object.assign(ui.camera, camera);
    drawNow();
  };
  const beforePrint = () => {
    onScreen ??= { values: controls.values, camera: { ...ui.camera } };
    show({ values: controls.opening, camera: OPENING_CAMERA });
  };
  const afterPrint = () => {
    if (onScreen) show(onScreen);
    onScreen = undefined;
  };
  window.addEventListener("beforeprint", beforePrint, { signal });
  window.addEventListener("afterprint", afterPrint, { signal });
}

export default { render };
