/** @file The card that changes the opponent in mid-game. */

/** @import { Choices, GameRecord } from "../game/record.js" */

import { byId, input, select, setText } from "../dom.js";
import { inSeconds, LEVELS, THINKING_TIMES } from "../game/levels.js";
import { hasMaster } from "../game/record.js";
import { colourName, other } from "../text.js";

/**
 * Fills a `<select>` with the levels.
 * @param {string} id
 */
export function levelSelect(id) {
  for (const [name, { title }] of Object.entries(LEVELS)) select(id).add(new Option(title, name));
  return select(id);
}

const computer = input("game-computer");
const level = levelSelect("game-level");
const black = levelSelect("game-level-black");
const white = levelSelect("game-level-white");
const time = select("game-time");
const skill = input("game-skill");

/** @param {(changes: Partial<Choices>) => void} onChange */
export function setUpOpponentCard(onChange) {
  for (const each of THINKING_TIMES) time.add(new Option(inSeconds(each), String(each)));
  computer.onchange = () => onChange({ computer: computer.checked });
  level.onchange = () => onChange({ level: level.value, depth: 0 });
  byId("game-watched").onchange = () =>
    onChange({ levels: { black: black.value, white: white.value } });
  time.onchange = () => onChange({ thinkingTime: Number(time.value) });
  skill.oninput = () => onChange({ skill: skill.valueAsNumber });
}

/**
 * @param {GameRecord} game
 * @param {boolean} isOver
 */
export function showOpponent(game, isOver) {
  byId("game-next").hidden = !isOver;
  byId("game-played").hidden = game.watch;
  byId("game-watched").hidden = !game.watch;
  byId("game-master").hidden = !hasMaster(game);
  computer.checked = game.computer;
  setText("game-computer-label", `Computer plays ${colourName(other(game.player)).toLowerCase()}`);
  level.value = game.level;
  black.value = game.levels.black;
  white.value = game.levels.white;
  time.value = String(game.thinkingTime);
  skill.valueAsNumber = game.skill;
  setText("game-skill-value", String(game.skill));
}
