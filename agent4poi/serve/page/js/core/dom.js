// Strings only ever become text nodes, so no review, name or address can add markup.

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** `el("p.hint.small", {attributes}, ...children)`. The attributes may be left out. */
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else if (value !== null && value !== undefined && value !== false) made.setAttribute(name, value);
  }
  if (classes.length) made.classList.add(...classes);
  made.append(...present(children));
  return made;
}

export function fill(parent, ...children) {
  parent.replaceChildren(...present(children));
  return parent;
}

/** Like `fill`, but the keyboard stays on the control with the same `data-key`. */
export function refill(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  fill(parent, children);
  const same = key && [...parent.querySelectorAll("[data-key]")].find((node) => node.dataset.key === key);
  if (same) same.focus({ preventScroll: true });
}

export function button(classes, onclick, ...children) {
  const made = el(`button${classes}`, ...children);
  made.type = "button";
  made.addEventListener("click", onclick);
  return made;
}

export function form(classes, submit, ...children) {
  const made = el(`form${classes}`, ...children);
  made.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(Object.fromEntries([...new FormData(made)].map(([name, value]) => [name, value.trim()])));
  });
  return made;
}

/** Parts with dots between them. A line breaks between two parts, and not within one. */
export function parted(...parts) {
  const all = present(parts);
  return all.map((part, n) => [el("span.part", part, n < all.length - 1 && " ·"), " "]);
}

export const unseen = (...children) => el("span.unseen", children);

let ids = 0;
export const newId = () => `id${++ids}`;

/** A modal dialog, which leaves the document when it closes. */
export function dialog(classes, title, ...children) {
  const heading = el("h2", { id: newId() }, title);
  const made = el(`dialog${classes}`, { "aria-labelledby": heading.id }, el("div.sheet", heading, children));
  made.addEventListener("close", () => made.remove());
  made.addEventListener("mousedown", ({ target }) => target === made && made.dispatchEvent(new Event("outside")));
  document.body.append(made);
  made.showModal();
  return made;
}
