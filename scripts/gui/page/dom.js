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
 * @param {string} id  Of a symbol in index.html or icons.svg.
 * @param {string} className
 */
function symbol(id, className) {
  const image = document.createElementNS(SVG, "svg");
  const use = document.createElementNS(SVG, "use");
  use.setAttribute("href", `#${id}`);
  image.setAttribute("class", className);
  image.setAttribute("aria-hidden", "true");
  image.append(use);
  return image;
}

/** @type {(side: string, king: boolean) => SVGElement} */
export const pieceImage = (side, king) => symbol(king ? "king" : "man", `disc ${side}`);

/** @param {string} name */
export const icon = (name) => symbol(`icon-${name}`, "icon");

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {string} [iconName]
 */
export function actionButton(label, action, iconName) {
  const node = element("button", "", ...(iconName ? [icon(iconName)] : []), label);
  node.addEventListener("click", action);
  return node;
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const link = element("a", "");
  link.href = URL.createObjectURL(new Blob([`${text.trimEnd()}\n`]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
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
 * The keys in a button's `data-key` do the same on its screen, even while it is disabled or hidden.
 * @param {Record<string, () => void>} actions  By the ids of their buttons.
 */
export function onButtons(actions) {
  for (const [id, action] of Object.entries(actions)) {
    const node = button(id);
    node.addEventListener("click", action);
    const screen = node.closest("section");
    for (const key of node.dataset.key?.split(" ") ?? []) {
      if (screen) onKeys(screen, { [key]: action });
    }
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
 * @param {Record<string, () => void>} actions  By key, such as "u", "Ctrl+z" or "Ctrl+Shift+z".
 */
export function onKeys(screen, actions) {
  document.addEventListener("keydown", (event) => {
    const chord = `Ctrl+${event.shiftKey ? "Shift+" : ""}${event.key?.toLowerCase()}`;
    const key = event.ctrlKey || event.metaKey ? chord : event.key;
    if (event.altKey || !Object.hasOwn(actions, key) || !isForScreen(screen, event)) return;
    event.preventDefault();
    actions[key]();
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
