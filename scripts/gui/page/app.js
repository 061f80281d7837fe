/** @file What every screen may use: the engine's lists, and the way into a game. */

/** @import { Ballot, Variant } from "./engine/types.js" */
/** @import { GameRecord } from "./game/record.js" */

import { go } from "./address.js";
import { engine } from "./engine/engine.js";
import { isOneFile } from "./engine/files.js";
import { progress, savedGame } from "./game/record.js";

/** @type {Variant[]} */
export let variants = [];
/** @type {Ballot[]} */
export let ballots = [];
/** @type {{unlock?: boolean, database?: string}} The page can do without it. */
let config = {};

const loadConfig = () =>
  fetch("config.json")
    .then((response) => response.json())
    .catch(() => ({}));

/** To be awaited before any screen is made. */
export async function loadApp() {
  [variants, ballots, config] = await Promise.all([
    engine.ask("variants"),
    engine.ask("ballots"),
    isOneFile ? {} : loadConfig(),
  ]);
}

/** @param {string} name */
export const variantNamed = (name) => variants.find((variant) => variant.name === name);

/** Of the game database that the engine has, if any. */
export const databaseName = () => config.database;

export const isUnlocked = () => config.unlock || progress.value.finishedOne;

/** @param {GameRecord} game */
export function startGame(game) {
  savedGame.begin(game);
  go("game");
}
