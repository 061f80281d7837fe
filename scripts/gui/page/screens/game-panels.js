/** @file The text around the board: players, status, score and result. */

/** @import { Casual, Result, Side, State } from "../engine/types.js" */
/** @import { GameRecord } from "../game/record.js" */
/** @import { Session } from "../game/session.js" */

import { byId, element, pieceImage, setText } from "../dom.js";
import { LEVELS } from "../game/levels.js";
import { bestScore, isComputer, isSolo, levelTitle } from "../game/record.js";
import { colourName, counted, inPageColours, other } from "../text.js";

/**
 * @param {HTMLElement} root
 * @param {Side} side
 * @param {Session} session
 * @param {State} state
 */
export function showPlayer(root, side, { game, phase, casual, isOver }, state) {
  const { men, kings } = state.taken[side];
  const toMove = state.turn === side && !state.result;
  const trophies = Array.from({ length: men + kings }, (_, i) =>
    pieceImage(other(side), i < kings),
  );
  const taken = element("span", "taken row minor", element("span", "trophies", ...trophies));
  if (men + kings > 0) taken.append(`${men + kings} taken`);
  else taken.append(game.computer ? `Playing ${colourName(side).toLowerCase()}` : "Nothing taken");
  const person = game.computer ? "You" : colourName(side);
  const [seated, recorded] = [casual?.seats[side], casual?.names[side]];
  const current = isComputer(game, side) ? seated : person;
  const title = isOver && recorded !== seated ? recorded : current;
  const name = element("span", "player-name row", element("span", "", title ?? ""));
  if (toMove && phase === "thinking") name.append(element("span", "thinking-dots"));
  root.replaceChildren(pieceImage(side, false), element("div", "player-text", name, taken));
  if (!isComputer(game, side)) {
    const points = element("strong", "points", String(state.points[side]));
    root.append(element("span", "score card minor", points, " points"));
  }
  root.classList.toggle("to-move", toMove);
}

/**
 * @param {GameRecord} game
 * @param {Result} result
 */
function resultTitle(game, { winner }) {
  if (!winner) return "Draw";
  if (!isSolo(game)) return `${colourName(winner)} wins`;
  return winner === game.player ? "You win!" : "Crownhead wins";
}

/**
 * @param {Session} session
 * @param {State} state
 * @param {boolean} inMidJump
 */
export function statusText({ game, phase }, state, inMidJump) {
  if (state.result) return resultTitle(game, state.result);
  if (phase === "thinking")
    return `${game.watch ? colourName(state.turn) : "Crownhead"} is thinking…`;
  if (phase === "paused") return "Paused";
  if (phase === "reviewing") return "Looking back";
  if (inMidJump) return "Keep jumping";
  const turn = game.computer ? "Your move" : `${colourName(state.turn)} to move`;
  return state.must_capture ? `${turn}: you must capture` : turn;
}

/**
 * @param {GameRecord} game
 * @param {State} state
 * @param {Casual} casual
 */
export function showScore(game, state, casual) {
  byId("score-card").hidden = !isSolo(game);
  setText("score", String(state.points[game.player]));
  const { title } = LEVELS[game.level];
  const weakened = levelTitle(game, game.level) !== title;
  setText("best-label", `Best against ${weakened ? "the full " : ""}${title}`);
  setText("best", String(bestScore(game.level)));
  byId("score-note").hidden = casual.counts;
}

/**
 * @param {Session} session
 * @param {State} state
 * @param {Result} result
 */
export function showResult({ game, casual }, state, result) {
  const points = state.points[game.player];
  /** @type {Side[]} */
  const sides = result.winner ? [result.winner] : ["black", "white"];
  byId("result-image").replaceChildren(...sides.map((side) => pieceImage(side, !!result.winner)));
  setText("result-title", resultTitle(game, result));
  setText("result-reason", inPageColours(result.reason));
  byId("result-score").hidden = game.watch;
  const own = `${counted(points, "point")}${casual?.new_best ? " · a new best!" : ""}`;
  const both = `Black ${state.points.black} · Red ${state.points.white}`;
  setText("result-score", game.computer ? own : both);
}
