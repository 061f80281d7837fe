/** @file The dialog that copies or downloads the position and the game. */

/** @import { Heading, State } from "../engine/types.js" */

import { linkTo } from "../address.js";
import { dialog, download, onButtons, setText, typed } from "../dom.js";
import { fileNameOf } from "../library/summary.js";

/** @param {string} format */
const textBox = (format) => typed(`share-${format}`, HTMLTextAreaElement);

let fileName = "";

onButtons({
  "copy-fen": () => copy("FEN"),
  "copy-pdn": () => copy("PDN"),
  "copy-link": () => copy("Link"),
  "download-fen": () => download(`${fileName}.fen`, textBox("fen").value),
  "download-pdn": () => download(`${fileName}.pdn`, textBox("pdn").value),
});

/**
 * @param {State} state
 * @param {string} pdn
 * @param {Heading} heading
 */
export function openShare(state, pdn, heading) {
  fileName = fileNameOf(heading);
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
