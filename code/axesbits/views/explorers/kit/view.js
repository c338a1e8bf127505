// The anywidget view: it calls the script's draw(ui, data, values) whenever a control moves.

function render({ model, el, signal }) {
  const spec = JSON.parse(model.get("spec"));
  const controls = new Controls(model, spec.controls);
  let root, address, queued, beforePrinting;

  const drawNow = () => {
    queued = false;
    ui.update(() => draw(ui, spec.data, controls.values));
    if (root) controls.label(root, ui.valueTexts);
    address?.writeSoon();
  };
  // Once for all the changes that one event makes, and before the frame that follows it.
  const redraw = () => {
    if (!queued) queueMicrotask(drawNow);
    queued = true;
  };
  const state = () => ({ values: controls.values, camera: { ...ui.camera } });
  const show = ({ values, camera }) => {
    controls.set(values);
    Object.assign(ui.camera, camera);
    drawNow();
  };
  const ui = new Board(el, spec, { set: (values) => controls.set(values), redraw });
  for (const name of controls.names) model.on(`change:at_${name}`, redraw);
  drawNow();

  whenAttached(el, controls, signal, (found) => {
    root = found;
    describeControls(root, ui, controls);
    handleTracks(root, controls);
    const lecture = new Lecture(root, ui, { changed: () => address?.write(), signal });
    // Only a web page's address is ours to write. JupyterLab's names its workspace and file.
    if (root.closest(".ab-widget")) {
      // With :has() in place of this class, every redraw would restyle the page.
      for (let box = root.parentElement; box; box = box.parentElement) box.classList.add("ab-holder");
      address = new Address(root, spec.name, controls, () => ({ ...(beforePrinting ?? state()), lecture: lecture.on }));
      const saved = address.read();
      show(saved);
      if (address.linked || saved.lecture) reveal(root);
      if (saved.lecture) lecture.enter();
      for (const type of ["keyup", "pointerup", "click", "change"]) root.addEventListener(type, () => address.write());
      window.addEventListener("popstate", () => address.write(), { signal }); // Back returns to a section, not a state
    }
    root.dataset.explorer = spec.name;
  });

  const beforePrint = () => {
    beforePrinting ??= state();
    show({ values: controls.opening, camera: OPENING_CAMERA });
  };
  const afterPrint = () => {
    if (beforePrinting) show(beforePrinting);
    beforePrinting = undefined;
  };
  window.addEventListener("beforeprint", beforePrint, { signal });
  window.addEventListener("afterprint", afterPrint, { signal });
}

/** The view is rendered before it is put beside its controls, and is not told when that happens. */
function whenAttached(el, controls, signal, then) {
  const root = el.closest(".ab-explorer");
  if (signal.aborted) return;
  if (root?.isConnected && controls.arrived(root)) then(root);
  else setTimeout(whenAttached, 5, el, controls, signal, then);
}

function describeControls(root, ui, controls) {
  const relabel = () => controls.label(root, ui.valueTexts);
  relabel();
  new MutationObserver(relabel).observe(root, { subtree: true, attributeFilter: ["aria-valuetext"] });
  // Arrow keys belong to the controls, not to JupyterLab's cells or the theme's page turning.
  root.dataset.lmSuppressShortcuts = true;
  root.addEventListener("keydown", (event) => event.key.startsWith("Arrow") && event.stopPropagation());
  Object.assign(root, { lang: ui.spec.language, role: "group", ariaLabel: ui.spec.words.name ?? ui.say("explorer.name") });
}

function reveal(root) {
  for (let fold = root.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  root.scrollIntoView({ behavior: "instant" });
}

export default { render };
