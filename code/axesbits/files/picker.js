// The picker's form. It stays switched off, and says why, until a kernel answers.

const PIECE = 2_000_000; // bytes in one message

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function render({ model, el }) {
  const { kind, words, most, example } = model.get("spec");
  const form = add(el, "form", { className: "ab-picker mathjax_ignore" });
  form.dataset.lmSuppressShortcuts = true;
  const fields = add(form, "fieldset", { disabled: true });
  add(fields, "legend", { textContent: words[`choose_${kind}`] });

  // The browser's own file button speaks the browser's language, not the page's.
  const file = add(fields, "input", { type: "file", hidden: true });
  const top = add(fields, "div");
  const browse = add(top, "button", { type: "button", textContent: words.browse, onclick: () => file.click() });
  const name = add(top, "span");
  const bottom = add(fields, "div");
  const options = add(add(bottom, "label", { textContent: words.options }), "input", {
    type: "text",
    placeholder: example,
    spellcheck: false,
  });
  add(bottom, "button", { type: "submit", textContent: words.again });
  const status = add(form, "p", { role: "status", textContent: words.no_kernel });
  const answers = add(form, "div", { className: "ab-answers" });

  const waiting = new Map();
  model.on("msg:custom", (reply) => {
    waiting.get(reply.id)?.(reply);
    waiting.delete(reply.id);
  });
  function ask(what, details = {}, buffers = []) {
    const id = Math.random();
    return new Promise((resolve) => {
      waiting.set(id, resolve);
      model.send({ ask: what, id, options: options.value, ...details }, undefined, buffers);
    });
  }

  async function busyWith(work) {
    const focused = fields.contains(document.activeElement) ? document.activeElement : browse;
    fields.disabled = true;
    answers.replaceChildren();
    const reply = await work().catch(() => ({ error: words.unreadable }));
    status.textContent = reply.error ?? "";
    for (const answer of reply.answers ?? []) {
      add(answers, "button", { type: "button", textContent: answer.text }).onclick = () => {
        options.value = answer.options;
        busyWith(read);
      };
    }
    fields.disabled = false;
    if (document.activeElement === document.body) focused.focus({ preventScroll: true });
  }

  function read() {
    status.textContent = words.reading;
    return ask("read");
  }

  async function upload(chosen) {
    if (chosen.size > most) return { error: words.too_big.replace("{most}", most / 1e6) };
    name.textContent = chosen.name;
    for (let offset = 0; offset === 0 || offset < chosen.size; offset += PIECE) {
      status.textContent = words.sending.replace("{percent}", Math.round((100 * offset) / (chosen.size || 1)));
      const piece = await chosen.slice(offset, offset + PIECE).arrayBuffer();
      const reply = await ask("store", { name: chosen.name, offset }, [piece]);
      if (reply.error) return reply;
    }
    return read();
  }

  file.onchange = async () => {
    const [chosen] = file.files;
    if (chosen) await busyWith(() => upload(chosen));
    file.value = ""; // so that the same file can be chosen again once it is mended
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    if (name.textContent) busyWith(read);
    else file.click();
  };
  // JupyterLab cancels the Enter that would submit a form.
  options.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    event.stopPropagation();
    form.requestSubmit();
  };
  ask("hello").then(() => {
    fields.disabled = false;
    status.textContent = "";
  });
}

export default { render };
