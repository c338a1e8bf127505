// An explorer's state in the page's address, as in ?eps.eps=0.3&eps.merges=120&eps.view=-60_32&lecture=eps.
// The #section and all other keys are left as they are.

const WRITE_DELAY = 250; // milliseconds; browsers refuse to rewrite an address at the rate of a drag

class Address {
  #timer;

  /** A page's second explorer of one name is "k2", and so on. `state()` gives what is to be written. */
  constructor(root, name, controls, state) {
    const number = [...document.querySelectorAll(`.ab-explorer-${name}`)].indexOf(root) + 1;
    Object.assign(this, { key: number > 1 ? name + number : name, controls, state });
  }

  /** {values, camera, lecture}. What the address leaves out, or gets wrong, stays as the explorer opens. */
  read() {
    const query = new URLSearchParams(location.search);
    const values = {};
    for (const name of this.controls.names) {
      const text = query.get(`${this.key}.${name}`);
      const value = this.#numbers(name)?.indexOf(text) ?? (/^-?\d+$/.test(text) ? Number(text) : NaN);
      const [low, high] = this.controls.range(name, { ...this.controls.opening, ...values });
      if (low <= value && value <= high) values[name] = value;
    }
    const [around, up] = /^(-?\d{1,3})_(-?\d{1,2})$/.exec(query.get(`${this.key}.view`))?.slice(1).map(Number) ?? [];
    return {
      values,
      camera: Math.abs(up) <= 90 ? { around, up } : OPENING_CAMERA,
      lecture: query.get("lecture") === this.key,
    };
  }

  /** Whether the reader has just followed a link that names this explorer first, and no section. */
  get linked() {
    const first = [...new URLSearchParams(location.search).keys()].find((key) => key.includes("."));
    const arrived = performance.getEntriesByType("navigation")[0]?.type === "navigate" && !scrollY;
    return arrived && !location.hash && first?.startsWith(`${this.key}.`);
  }

  writeSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.write(), WRITE_DELAY);
  }

  write() {
    clearTimeout(this.#timer);
    const { values, camera, lecture } = this.state();
    const query = new URLSearchParams(location.search);
    const before = String(query);
    const put = (key, text, wanted) => (wanted ? query.set(key, text) : query.delete(key));
    const moved = this.controls.names.some((name) => values[name] !== this.controls.opening[name]);
    for (const [name, value] of Object.entries(values)) put(`${this.key}.${name}`, this.#numbers(name)?.[value] ?? value, moved);
    const angles = ({ around, up }) => `${Math.round(around)}_${Math.round(up)}`;
    put(`${this.key}.view`, angles(camera), angles(camera) !== angles(OPENING_CAMERA));
    if (lecture || query.get("lecture") === this.key) put("lecture", this.key, lecture);
    if (String(query) !== before) history.replaceState(history.state, "", Object.assign(new URL(location), { search: query }));
  }

  /** A slider over a list of numbers is written as the number, so a link outlives a change to the list. */
  #numbers(name) {
    const texts = this.controls.specs[name].texts?.map((text) => text.replaceAll(",", ""));
    return texts?.every((text) => isFinite(text)) && new Set(texts).size === texts.length ? texts : undefined;
  }
}
