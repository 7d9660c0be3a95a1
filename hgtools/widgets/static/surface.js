// Shows the HTML that Python writes, and reports what is done to its controls. See surface.py.

const TYPING_MS = 1500;

// Makes one node's children like another's, in place, so that focus, scrolling and open notes survive.
function patch(parent, wanted, isTyping) {
  const nodes = [...wanted.childNodes];
  nodes.forEach((node, place) => {
    const old = parent.childNodes[place];
    if (!old) parent.append(node);
    else if (old.nodeName !== node.nodeName || old.dataset?.at !== node.dataset?.at) old.replaceWith(node);
    else if (node.nodeType === Node.ELEMENT_NODE) patchElement(old, node, isTyping);
    else if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
  });
  while (parent.childNodes.length > nodes.length) parent.lastChild.remove();
}

function patchElement(old, node, isTyping) {
  const { value, checked } = node;
  const isInUse = old === document.activeElement && (isTyping || old.defaultValue === node.defaultValue);
  for (const name of old.getAttributeNames()) {
    if (!node.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patch(old, node, isTyping);
  if (old.type === "checkbox") old.checked = checked;
  else if (old.matches("select") || (old.matches("input, textarea") && !isInUse)) old.value = value;
}

// Scrolls the form, but not the notebook, until as much of a part shows as can.
function reveal(part) {
  const form = part.parentElement;
  const [inner, outer] = [part, form].map((each) => each.getBoundingClientRect());
  form.scrollTop += Math.min(inner.top - outer.top, Math.max(inner.bottom - outer.bottom, 0));
}

function render({ model, el }) {
  el.classList.add("hg-surface", "mathjax_ignore", "tex2jax_ignore");
  let typedAt = 0;

  function show() {
    const template = document.createElement("template");
    template.innerHTML = model.get("html");
    const wasOpen = el.querySelector(".hg-open");
    patch(el, template.content, Date.now() - typedAt < TYPING_MS);
    const open = el.querySelector(".hg-open");
    if (open && open !== wasOpen) reveal(open);
  }

  function report({ dataset }, values = [], buffers = []) {
    const at = "at" in dataset ? [JSON.parse(dataset.at)] : [];
    model.send({ action: dataset.action, arguments: [...at, ...values] }, undefined, buffers);
  }

  function download({ name, text }) {
    const href = URL.createObjectURL(new Blob([text]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    URL.revokeObjectURL(href);
  }

  el.addEventListener("input", () => (typedAt = Date.now()));
  el.addEventListener("keydown", (event) => {
    // Typing "dd" in a menu should find an entry, not have JupyterLab delete the cell.
    if (!event.ctrlKey && !event.metaKey && !event.altKey) event.stopPropagation();
  });
  el.addEventListener("keyup", ({ key, target }) => {
    // In JupyterLab, Enter alone doesn't commit what was typed. Leaving the box does.
    if (key !== "Enter" || !target.matches("input")) return;
    target.blur();
    target.focus();
  });
  el.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button?.dataset.action) report(button);
    else if (button?.matches(".hg-picture")) {
      el.closest(".hg-widget").querySelector(".hg-chart").dispatchEvent(new Event("hg-picture"));
    }
  });
  el.addEventListener("change", async ({ target }) => {
    if (!target.dataset.action) return;
    if (target.type === "file") {
      const [file] = target.files;
      // One byte past the limit is enough for Python to refuse it.
      report(target, [file.name], [await file.slice(0, Number(target.dataset.limit) + 1).arrayBuffer()]);
    } else if (target.type === "checkbox") report(target, [target.checked]);
    else report(target, [target.validity.badInput ? "?" : target.value]);
    if ("once" in target.dataset) target.value = "";
  });
  model.on("change:html", show);
  model.on("msg:custom", download);
  show();
}

export default { render };
