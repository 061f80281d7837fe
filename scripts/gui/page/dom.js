/** @file Small helpers for the document. What users and files say is only ever set as text, never as markup. */

const SVG = "http://www.w3.org/2000/svg";

/**
 * The element with this id, which must be of this type.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function typed(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new TypeError(`#${id} is not a ${type.name}`);
  return found;
}

/** @param {string} id */
export const byId = (id) => typed(id, HTMLElement);
/** @param {string} id */
export const button = (id) => typed(id, HTMLButtonElement);
/** @param {string} id */
export const input = (id) => typed(id, HTMLInputElement);
/** @param {string} id */
export const dialog = (id) => typed(id, HTMLDialogElement);
/** @param {string} id */
export const select = (id) => typed(id, HTMLSelectElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

/** @type {(name: string, value: string) => HTMLInputElement} */
export const radio = (name, value) =>
  Object.assign(element("input", ""), { type: "radio", name, value });

/**
 * A drawing of a piece, from the symbols in index.html.
 * @param {string} side
 * @param {boolean} king
 */
export function pieceImage(side, king) {
  const image = document.createElementNS(SVG, "svg");
  const use = document.createElementNS(SVG, "use");
  use.setAttribute("href", king ? "#king" : "#man");
  image.setAttribute("class", `disc ${side}`);
  image.setAttribute("aria-hidden", "true");
  image.append(use);
  return image;
}

/**
 * Leaves equal text alone, so that a live region is not read out twice.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * The radio buttons, or the one field, of this name in a form.
 * @param {HTMLFormElement} form
 * @param {string} name
 */
export function field(form, name) {
  return /** @type {{value: string}} */ (form.elements.namedItem(name));
}

/**
 * A button's `data-key` does the same on its screen, even while the button is disabled or hidden.
 * @param {Record<string, () => void>} actions  By the ids of their buttons.
 */
export function onButtons(actions) {
  for (const [id, action] of Object.entries(actions)) {
    const node = button(id);
    node.addEventListener("click", action);
    const screen = node.closest("section");
    if (screen && node.dataset.key) onKeys(screen, { [node.dataset.key]: action });
  }
}

/**
 * Whether an event is meant for a screen as a whole, and not for a field or a dialog.
 * @param {HTMLElement} screen
 * @param {Event} event
 */
export function isForScreen(screen, { target, defaultPrevented }) {
  const typing = "select, textarea, input:not([type=checkbox])";
  const taken = defaultPrevented || (target instanceof Element && target.matches(typing));
  return !(taken || screen.hidden || document.querySelector("dialog[open]"));
}

/**
 * @param {HTMLElement} screen
 * @param {Record<string, () => void>} actions  By key.
 */
export function onKeys(screen, actions) {
  document.addEventListener("keydown", (event) => {
    const plain = !(event.ctrlKey || event.metaKey || event.altKey);
    if (!plain || !Object.hasOwn(actions, event.key) || !isForScreen(screen, event)) return;
    event.preventDefault();
    actions[event.key]();
  });
}

/**
 * Scrolls a list alone; `scrollIntoView` would drag a phone's whole page along.
 * @param {HTMLElement} list  Positioned, so that offsets count from it.
 * @param {HTMLElement} item
 */
export function reveal(list, item) {
  list.scrollTo({
    top: item.offsetTop - (list.clientHeight - item.offsetHeight) / 2,
    left: item.offsetLeft - (list.clientWidth - item.offsetWidth) / 2,
  });
}

/**
 * Text in which no move is broken at its hyphen.
 * @param {string} text
 */
export function prose(text) {
  const parts = text.split(/\b([a-l]?\d{1,2}-[a-l]?\d{1,2})\b/);
  return parts.map((part, i) => (i % 2 === 0 ? part : element("span", "unbroken", part)));
}

/** @type {typeof setText} */
export function setProse(id, text) {
  if (byId(id).textContent !== text) byId(id).replaceChildren(...prose(text));
}
