/** @file The dialog that copies or downloads the position and the game. */

/** @import { State } from "../engine/types.js" */

import { linkTo } from "../address.js";
import { dialog, element, onButtons, setText, typed } from "../dom.js";

/** @param {string} format */
const textBox = (format) => typed(`share-${format}`, HTMLTextAreaElement);

onButtons({
  "copy-fen": () => copy("FEN"),
  "copy-pdn": () => copy("PDN"),
  "copy-link": () => copy("Link"),
  "download-fen": () => download("fen"),
  "download-pdn": () => download("pdn"),
});

/**
 * @param {State} state
 * @param {string} pdn
 */
export function openShare(state, pdn) {
  textBox("link").value = linkTo(state);
  textBox("fen").value = state.fen;
  textBox("pdn").value = pdn;
  setText("share-status", "");
  dialog("share").showModal();
}

/** @param {string} name  Of the format. */
async function copy(name) {
  const box = textBox(name.toLowerCase());
  let copied = true;
  try {
    await navigator.clipboard.writeText(box.value);
  } catch {
    // A phone on the home network uses plain HTTP, where only the older way exists.
    box.select();
    copied = document.execCommand("copy");
  }
  setText("share-status", copied ? `${name} copied.` : `Copy the selected ${name}.`);
}

/** @param {string} format */
function download(format) {
  const link = element("a", "");
  link.href = URL.createObjectURL(new Blob([`${textBox(format).value.trimEnd()}\n`]));
  link.download = `crownhead.${format}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
