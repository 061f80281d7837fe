/** @file The dialog that copies or downloads the position and the game. */

import { button, byId, dialog, element, typed } from "../dom.js";

/** @typedef {"fen" | "pdn" | "link"} Format */

const NAMES = { fen: "FEN", pdn: "PDN", link: "Link" };

/** @param {Format} format */
const textBox = (format) => typed(`share-${format}`, HTMLTextAreaElement);

export function setUpShare() {
  for (const format of /** @type {Format[]} */ (["fen", "pdn"])) {
    button(`copy-${format}`).addEventListener("click", () => copy(format));
    button(`download-${format}`).addEventListener("click", () => download(format));
  }
  button("copy-link").addEventListener("click", () => copy("link"));
}

/** @param {Record<Format, string>} texts */
export function openShare({ fen, pdn, link }) {
  textBox("link").value = link;
  textBox("fen").value = fen;
  textBox("pdn").value = pdn;
  byId("share-status").textContent = "";
  dialog("share").showModal();
}

/** @param {Format} format */
async function copy(format) {
  const box = textBox(format);
  let copied = true;
  try {
    await navigator.clipboard.writeText(box.value);
  } catch {
    // A phone on the home network uses plain HTTP, where only the older way exists.
    box.select();
    copied = document.execCommand("copy");
  }
  const name = NAMES[format];
  byId("share-status").textContent = copied ? `${name} copied.` : `Copy the selected ${name}.`;
}

/** @param {Format} format */
function download(format) {
  const link = element("a", "");
  link.href = URL.createObjectURL(new Blob([`${textBox(format).value.trimEnd()}\n`]));
  link.download = `crownhead.${format}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
