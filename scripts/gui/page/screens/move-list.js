/** @file The numbered moves of a game. Choosing one goes to the position after it. */

/** @import { State } from "../engine/types.js" */
/** @import { GameRecord } from "../game/record.js" */

import { byId, element, reveal } from "../dom.js";
import { moveLabeller } from "../text.js";

const list = byId("moves");
let written = "";

/** @param {(ply: number) => void} onChoose */
export function setUpMoveList(onChoose) {
  list.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement) onChoose(Number(target.value));
  });
}

/**
 * @param {GameRecord} game
 * @param {State} state  Any position on its board.
 */
export function showMoves({ moves, ply, undone }, state) {
  const names = moves.map(moveLabeller(state));
  const focused = list.contains(document.activeElement);
  if (names.join() !== written) write(names);
  for (const move of list.querySelectorAll("button")) {
    const current = Number(move.value) === ply;
    // However long the game, the list is one stop for the Tab key.
    move.tabIndex = Number(move.value) === Math.max(ply, 1) ? 0 : -1;
    if (focused && move.tabIndex === 0) move.focus({ preventScroll: true });
    move.classList.toggle("undone", Number(move.value) > moves.length - undone);
    move.setAttribute("aria-current", String(current));
    if (current) reveal(list, move);
  }
}

/** @param {string[]} names */
function write(names) {
  written = names.join();
  list.replaceChildren();
  for (const [index, name] of names.entries()) {
    const number = element("span", "move-number", String(index / 2 + 1));
    if (index % 2 === 0) list.append(element("li", "", number));
    const move = Object.assign(element("button", "move", name), { value: String(index + 1) });
    list.lastElementChild?.append(move);
  }
}
