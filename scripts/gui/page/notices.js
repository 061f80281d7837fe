/** @file Messages that appear over the page. */

import { actionButton, byId, element, setText } from "./dom.js";

const TOAST_MS = 4000;

/**
 * Shows a message that fades by itself.
 * @param {string} text
 */
export function toast(text) {
  const message = element("p", "toast", text);
  message.style.animationDuration = `${TOAST_MS}ms`;
  byId("toasts").replaceChildren(message);
  setTimeout(() => message.remove(), TOAST_MS);
}

export function clearToast() {
  byId("toasts").replaceChildren();
}

/** @type {Map<string, {text: string, node: HTMLElement}>} By topic. */
const notices = new Map();

/**
 * Shows a message until it is withdrawn or closed. One that was closed does not come back.
 * @param {string} topic  Each has one message at most.
 * @param {string} text  Empty to withdraw it.
 * @param {{label: string, run: () => void}} [action]
 */
export function notice(topic, text, action) {
  if (notices.get(topic)?.text === text) return;
  notices.get(topic)?.node.remove();
  const node = element("div", "notice row", element("p", "", text));
  notices.set(topic, { text, node });
  if (!text) return;
  const close = actionButton("", () => node.remove(), "close");
  close.ariaLabel = "Dismiss";
  node.append(...(action ? [actionButton(action.label, action.run)] : []), close);
  byId("notices").append(node);
}

/**
 * Shows a problem for as long as it lasts.
 * @param {string} text  Empty when it has passed.
 */
export function banner(text) {
  if (text) clearToast();
  setText("banner", text);
}

/**
 * Tells a screen reader of something that others can see.
 * @param {string} text
 */
export function announce(text) {
  byId("announcements").replaceChildren(element("p", "", text));
}
