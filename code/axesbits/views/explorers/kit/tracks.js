// A slider's track under a mouse and a finger. Left to itself, ipywidgets' slider jumps to any touch, keeps
// the page from scrolling, and takes the keys only if the handle itself is clicked.

const DRAG_START = 6; // pixels

function handleTracks(root, controls) {
  for (const name of controls.names) {
    const track = root.querySelector(`.ab-control-${name} .slider-container`);
    if (!track) continue;
    const focus = () => track.querySelector("[role=slider]").focus({ preventScroll: true });
    const listen = (type, listener) => track.addEventListener(type, listener, { capture: true, passive: false });
    let start, dragging;

    // A tap arrives as a mouse's press too, once the browser knows that it is not a swipe.
    listen("mousedown", (event) => {
      event.preventDefault();
      focus();
    });
    listen("touchstart", (event) => event.stopPropagation());
    listen("pointerdown", (event) => ([start, dragging] = [event, false]));
    listen("pointermove", (event) => {
      if (event.pointerType !== "touch" || event.pointerId !== start?.pointerId) return;
      const [across, down] = [event.clientX - start.clientX, event.clientY - start.clientY].map(Math.abs);
      dragging ||= across > Math.max(down, DRAG_START);
      if (!dragging) return;
      const { left, width } = track.getBoundingClientRect();
      const [low, high] = controls.range(name);
      const share = Math.max(0, Math.min(1, (event.clientX - left) / width));
      controls.set({ [name]: low + Math.round(share * (high - low)) });
      focus();
    });
  }
}
