/** @file Small helpers for the document. Text is only ever set as text, never as markup. */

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
 * @param {Element} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * The radio buttons, or the one field, of this name in a form.
 * @param {HTMLFormElement} form
 * @param {string} name
 */
export function field(form, name) {
  return /** @type {{value: string}} */ (form.elements.namedItem(name));
}
