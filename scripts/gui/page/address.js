/** @file The part of the page's address after `#`: a screen's name, then perhaps a position. */

/** @import { Line, Variant } from "./engine/types.js" */

/** @typedef {Omit<Line, "moves">} Place */

/** @type {(text: string) => string} A Frisian FEN has plus signs, which a query reads as spaces. */
const escapePlus = (text) => text.replaceAll("+", "%2B");

const queryInAddress = () => location.hash.split("?")[1];

export function screenInAddress() {
  return location.hash.slice(1).split("?")[0];
}

/** @param {string} screen  It is shown before this returns. */
export function go(screen) {
  if (location.hash !== `#${screen}`) history.pushState(null, "", `#${screen}`);
  window.dispatchEvent(new Event("hashchange"));
}

/** Leaves a screen that cannot be shown, and forgets the visit. */
export function turnAway() {
  history.replaceState(null, "", "#intro");
  go("intro");
}

/** Whether the address names a screen for study. Without a position, the editor sets up a game. */
export function isStudyInAddress() {
  const screen = screenInAddress();
  return (
    ["study", "puzzles", "practice", "repertoire"].includes(screen) ||
    (screen === "edit" && Boolean(queryInAddress()))
  );
}

/**
 * @param {string} screen
 * @param {Place} place
 */
export function addressOf(screen, { variant, rules, size, rows, fen }) {
  const board = `variant=${variant}${rules ? `&rules=${rules}` : ""}&size=${size}&rows=${rows}`;
  return `${screen}?${board}${fen ? `&fen=${escapePlus(fen)}` : ""}`;
}

/**
 * A link that opens a position on the analysis board.
 * @param {Place} place
 */
export function linkTo(place) {
  return new URL(`#${addressOf("study", place)}`, location.href).href;
}

/**
 * The position that the address names, if it names one. Its FEN is as typed, for `readfen`.
 * @param {Variant[]} variants
 */
export function placeInAddress(variants) {
  return placeInQuery(queryInAddress(), variants);
}

/**
 * The same for a text that is one of `linkTo`'s links, from whatever site.
 * @param {string} text
 * @param {Variant[]} variants
 */
export function placeInLink(text, variants) {
  return placeInQuery(text.trim().match(/^\S*#study\?(\S+?)>?$/)?.[1], variants);
}

/**
 * @param {string | undefined} query
 * @param {Variant[]} variants
 * @returns {Place | null}
 */
function placeInQuery(query, variants) {
  if (!query) return null;
  const fields = new URLSearchParams(escapePlus(query));
  return {
    variant: fields.get("variant")?.replace(/[^\w-]/g, "") || variants[0].name,
    rules: fields.get("rules")?.replace(/[^\w,-]/g, "") ?? "",
    size: Number(fields.get("size")),
    rows: Number(fields.get("rows")),
    fen: fields.get("fen")?.trim() || null,
  };
}
