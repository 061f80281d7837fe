/** @file What a list or a file name says of a game or a study. */

/** @import { Heading, Line, Side } from "../engine/types.js" */
/** @import { Stored } from "./records.js" */

import { variantNamed } from "../app.js";
import { engine } from "../engine/engine.js";
import { askCasual, savedGame, standingLine } from "../game/record.js";
import { lineTo, nodeAt, readTree } from "../study/tree.js";
import { savedStudy } from "../study/work.js";

/**
 * @typedef {object} Summary
 * @property {Heading} heading
 * @property {Line} line  The position to picture.
 * @property {Side} bottom
 * @property {() => Promise<string>} pdn
 * @property {boolean} reviewable
 */

const LONGEST_NAME = 60;

/** @param {string | undefined} text  PDN has such as "?" and "*" for what is not known. */
export const isKnown = (text) => /[\p{L}\d]/u.test(text ?? "");

/**
 * "Tinsley – Rex", with the side that starts first.
 * @param {Heading} heading
 */
export function playersOf({ tags = {}, variant }) {
  const names = [tags.Black, tags.White].map((name) => name || "?");
  if (variantNamed(variant)?.first === "white") names.reverse();
  return names.some((name) => name !== "?") ? names.join(" – ") : "";
}

/**
 * The event, the date, the result and the rules, as far as they are known.
 * @param {Heading} heading
 */
export function detailsOf({ tags, result, variant, rules }) {
  return [tags?.Event, tags?.Date, result, variantNamed(variant)?.title, rules && "House rules"]
    .filter(isKnown)
    .join(" · ");
}

/**
 * "2026-12-31 Tinsley - Rex", in what any system allows in the name of a file.
 * @param {Heading} heading
 */
export function fileNameOf(heading) {
  const { tags, variant } = heading;
  const date = tags?.Date?.match(/^\d{4}(\.\d\d){0,2}/)?.[0].replaceAll(".", "-");
  const title = [playersOf(heading), tags?.Event].find(isKnown) ?? `${variant} analysis`;
  const words = title.replace("–", "-").match(/[\p{L}\p{M}\d-]+/gu) ?? [];
  return [date, [...words.join(" ")].slice(0, LONGEST_NAME).join("")].join(" ").trim();
}

/**
 * @param {Line & {date: string}} game
 * @param {{names: Record<Side, string>, result: string}} casual
 * @returns {Heading}
 */
export function casualHeading(game, { names, result }) {
  const tags = { Black: names.black, White: names.white, Event: "Casual game", Date: game.date };
  return { ...game, tags, result };
}

/**
 * @param {Stored} record
 * @returns {Promise<Summary>}
 */
export async function summarise(record) {
  if (record.kind === "study") {
    const { tree, path, bottom } = savedStudy.valueIn(record);
    const line = lineTo(tree, nodeAt(readTree(tree), path));
    const pdn = () => engine.ask("treepdn", tree);
    return { heading: tree, line, bottom, pdn, reviewable: tree.moves.length > 0 };
  }
  const game = savedGame.valueIn(record);
  const casual = await askCasual(game, 0);
  const line = standingLine(game);
  const [heading, pdn] = [casualHeading(game, casual), async () => casual.pdn];
  return { heading, line, bottom: game.bottom, pdn, reviewable: line.moves.length > 0 };
}
