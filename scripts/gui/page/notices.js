/** @file Messages that appear over the page. */

import { byId, element, setText } from "./dom.js";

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
