/** @import { Notation, State } from "../engine/types.js" */

import { element, reveal } from "../dom.js";
import { moveName } from "../text.js";

/** The numbered moves of a game. Choosing one goes to the position after it. */
export class MoveList {
  #root;
  #written = "";

  /**
   * @param {HTMLElement} root
   * @param {(ply: number) => void} onChoose
   */
  constructor(root, onChoose) {
    this.#root = root;
    root.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement) onChoose(Number(target.value));
    });
  }

  /**
   * @param {State} latest  The position after the game's last move.
   * @param {number} ply  How many of its moves stand on the board.
   * @param {Notation} notation
   */
  show(latest, ply, notation) {
    const names = latest.history.map((move) => moveName(move, latest.squares, notation));
    if (names.join() !== this.#written) this.#write(names);
    const focused = this.#root.contains(document.activeElement);
    for (const move of this.#root.querySelectorAll("button")) {
      const current = Number(move.value) === ply;
      // However long the game, the list is one stop for the Tab key.
      move.tabIndex = Number(move.value) === Math.max(ply, 1) ? 0 : -1;
      if (focused && move.tabIndex === 0) move.focus({ preventScroll: true });
      move.classList.toggle("undone", Number(move.value) > ply);
      move.setAttribute("aria-current", String(current));
      if (current) reveal(this.#root, move);
    }
  }

  /** @param {string[]} names */
  #write(names) {
    this.#written = names.join();
    const moves = names.map((name, index) => {
      const move = element("button", "move", name);
      move.value = String(index + 1);
      return move;
    });
    const rows = [];
    for (let index = 0; index < moves.length; index += 2) {
      const number = element("span", "move-number", String(index / 2 + 1));
      rows.push(element("li", "", number, ...moves.slice(index, index + 2)));
    }
    this.#root.replaceChildren(...rows);
  }
}
