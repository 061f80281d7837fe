/** @import { GameRecord } from "../game/record.js" */

import { byId, input, setText, typed } from "../dom.js";
import { inSeconds, LEVELS, THINKING_TIMES } from "../game/levels.js";
import { hasMaster } from "../game/record.js";
import { colourName, other } from "../text.js";

/**
 * Fills a `<select>` with the levels.
 * @param {string} id
 */
export function levelSelect(id) {
  const select = typed(id, HTMLSelectElement);
  for (const [name, { title }] of Object.entries(LEVELS)) select.add(new Option(title, name));
  return select;
}

/** Changes the opponent in mid-game. */
export class OpponentCard {
  #computer = input("game-computer");
  #level = levelSelect("game-level");
  #black = levelSelect("game-level-black");
  #white = levelSelect("game-level-white");
  #time = typed("game-time", HTMLSelectElement);
  #skill = input("game-skill");

  /** @param {(changes: Partial<GameRecord>) => void} onChange */
  constructor(onChange) {
    for (const time of THINKING_TIMES) this.#time.add(new Option(inSeconds(time), String(time)));
    this.#computer.addEventListener("change", () => onChange({ computer: this.#computer.checked }));
    this.#level.addEventListener("change", () => onChange({ level: this.#level.value, depth: 0 }));
    byId("game-watched").addEventListener("change", () =>
      onChange({ levels: { black: this.#black.value, white: this.#white.value } }),
    );
    this.#time.addEventListener("change", () =>
      onChange({ thinkingTime: Number(this.#time.value) }),
    );
    this.#skill.addEventListener("input", () => onChange({ skill: this.#skill.valueAsNumber }));
  }

  /** @param {GameRecord} game */
  show(game) {
    const { computer, level, levels, player, skill, thinkingTime, watch } = game;
    byId("game-played").hidden = watch;
    byId("game-watched").hidden = !watch;
    byId("game-master").hidden = !hasMaster(game);
    this.#computer.checked = computer;
    setText(
      byId("game-computer-label"),
      `Computer plays ${colourName(other(player)).toLowerCase()}`,
    );
    this.#level.value = level;
    this.#level.disabled = !computer;
    this.#black.value = levels.black;
    this.#white.value = levels.white;
    this.#time.value = String(thinkingTime);
    this.#skill.valueAsNumber = skill;
    setText(byId("game-skill-value"), String(skill));
  }
}
