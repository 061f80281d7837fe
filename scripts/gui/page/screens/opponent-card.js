/** @import { GameRecord } from "../game/record.js" */

import { byId, input, setText, typed } from "../dom.js";
import { inSeconds, LEVELS, THINKING_TIMES } from "../game/levels.js";
import { COLOUR, other } from "../words.js";

/** Changes the opponent in mid-game. */
export class OpponentCard {
  #computer = input("game-computer");
  #level = typed("game-level", HTMLSelectElement);
  #time = typed("game-time", HTMLSelectElement);

  /** @param {(changes: Partial<GameRecord>) => void} onChange */
  constructor(onChange) {
    for (const [name, { title }] of Object.entries(LEVELS)) {
      this.#level.add(new Option(title, name));
    }
    for (const time of THINKING_TIMES) this.#time.add(new Option(inSeconds(time), String(time)));
    this.#computer.addEventListener("change", () => onChange({ computer: this.#computer.checked }));
    this.#level.addEventListener("change", () => onChange({ level: this.#level.value, depth: 0 }));
    this.#time.addEventListener("change", () =>
      onChange({ thinkingTime: Number(this.#time.value) }),
    );
  }

  /** @param {GameRecord} game */
  show({ computer, level, player, thinkingTime }) {
    this.#computer.checked = computer;
    setText(byId("game-computer-label"), `Computer plays ${COLOUR[other(player)].toLowerCase()}`);
    this.#level.value = level;
    this.#level.disabled = !computer;
    this.#time.value = String(thinkingTime);
    byId("game-time-choice").hidden = !computer || !LEVELS[level].timed;
  }
}
