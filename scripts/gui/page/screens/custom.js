/** @import { Piece, Side, State } from "../engine/types.js" */
/** @import { Start } from "../game/record.js" */
/** @import { Screen } from "../main.js" */

import { addressOf, go, placeInAddress, screenInAddress, turnAway } from "../address.js";
import { isUnlocked, startGame, variantNamed, variants } from "../app.js";
import { Board } from "../board/board.js";
import { listenToBoard } from "../board/input.js";
import { button, byId, field, input, onButtons, setText, typed } from "../dom.js";
import { engine } from "../engine/engine.js";
import { ifRefused } from "../engine/process.js";
import { newGame, pairing, START_CHECKS, savedChoices, USUAL_START } from "../game/record.js";
import { Saved } from "../storage.js";
import { colourName, counted, inPageColours } from "../text.js";
import { Latest } from "../time.js";

/** @typedef {{turn: Side, pieces: Piece[]}} Placed */

/**
 * The board editor, for a custom game or for the analysis board. It judges no position itself, and
 * shows whatever the engine objects to.
 * @implements {Screen}
 */
export class CustomScreen {
  root = byId("custom");

  #form = typed("setup", HTMLFormElement);
  #fen = typed("setup-fen", HTMLTextAreaElement);
  #board = new Board("custom-board");
  #checking = new Latest();
  /** @type {Start} */
  #start = USUAL_START;
  /** @type {State | null} The usual start on the chosen board. */
  #usual = null;
  /** @type {Piece[]} */
  #pieces = [];
  /** @type {Side} */
  #turn = "black";
  #variant = "";
  #forStudy = false;

  constructor() {
    listenToBoard(this.#board, {
      press: () => {},
      canDrag: () => true,
      release: (square) => this.#applyTool(square),
      drop: (from, to) => this.#movePiece(from, to),
    });
    const [size, rows] = [input("setup-size"), input("setup-rows")];
    size.addEventListener("input", () => this.#load({ ...USUAL_START, size: size.valueAsNumber }));
    rows.addEventListener("input", () =>
      this.#load({ ...this.#start, rows: rows.valueAsNumber, fen: null }),
    );
    this.#fen.addEventListener("input", () => this.#load({ ...this.#start, fen: this.#fen.value }));
    byId("setup-turn").addEventListener("input", () => {
      this.#turn = /** @type {Side} */ (field(this.#form, "turn").value);
      this.#edit(this.#pieces);
    });
    onButtons({
      "setup-clear": () => this.#edit([]),
      "setup-reset": () => this.#load({ ...this.#start, fen: null }),
    });
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.#forStudy) go(addressOf("study", { ...this.#start, variant: this.#variant }));
      else startGame(newGame(savedChoices.value, this.#start));
    });
  }

  enter() {
    const choices = savedChoices.value;
    const place = screenInAddress() === "edit" ? placeInAddress(variants) : null;
    this.#forStudy = place !== null;
    this.#variant = (place ?? choices).variant;
    const rules = variantNamed(this.#variant);
    if (!(place || isUnlocked()) || !rules) return turnAway();
    Object.assign(input("setup-size"), { min: rules.min_size, max: rules.max_size });
    const { colour, computer, watch } = choices;
    const side = colour === "random" ? "a random colour" : colourName(colour).toLowerCase();
    const who = `${pairing(choices)}${computer && !watch ? `, with ${side}` : ""}. `;
    setText("setup-summary", `${place ? "" : who}${rules.title}.`);
    setText("custom-title", place ? "Edit the position" : "Custom board");
    setText("setup-start", place ? "Analyse" : "Start game");
    byId("setup-change").hidden = this.#forStudy;
    byId("setup-back").hidden = !this.#forStudy;
    this.#load(place ?? this.#saved.value);
  }

  leave() {
    this.#checking.cancel();
  }

  draw() {
    const usual = this.#usual;
    if (!usual) return;
    const { colour } = savedChoices.value;
    this.#board.setLayout(usual, colour === "random" ? usual.turn : colour);
    this.#board.setPieces(this.#pieces);
    field(this.#form, "turn").value = this.#turn;
    input("setup-size").valueAsNumber = usual.size;
    setText("setup-size-value", `${usual.size}×${usual.size}`);
    Object.assign(input("setup-rows"), { max: usual.max_rows, value: usual.rows });
    setText("setup-rows-value", counted(usual.rows, "row"));
    if (document.activeElement !== this.#fen) this.#fen.value = this.#start.fen ?? usual.fen;
  }

  /** Each variant has its own, as a position seldom suits another. */
  get #saved() {
    return new Saved(`setup.${this.#variant}`, USUAL_START, START_CHECKS);
  }

  /** @param {number} square */
  #applyTool(square) {
    const [side, kind] = field(this.#form, "tool").value.split(" ");
    const king = kind === "king";
    const old = this.#pieces.find((piece) => piece.square === square);
    const pieces = this.#pieces.filter((piece) => piece !== old);
    const repeated = old?.side === side && old.king === king;
    if ((side === "white" || side === "black") && !repeated) pieces.push({ square, side, king });
    this.#edit(pieces);
  }

  /**
   * A piece that is dropped anywhere but on a playing square is removed.
   * @param {number} from
   * @param {number | null} to
   */
  #movePiece(from, to) {
    const moved = this.#pieces.find(({ square }) => square === from);
    const pieces = this.#pieces.filter(({ square }) => square !== from && square !== to);
    if (moved && to !== null) pieces.push({ ...moved, square: to });
    this.#edit(pieces);
  }

  /** @param {Piece[]} pieces */
  #edit(pieces) {
    if (!this.#usual) return;
    this.#pieces = pieces;
    this.#fen.blur();
    this.#load(this.#start, { turn: this.#turn, pieces });
    this.draw();
  }

  /**
   * @param {Start} start
   * @param {Placed} [placed]  Takes the place of the start's FEN.
   */
  #load(start, placed) {
    this.#start = start;
    button("setup-start").disabled = true;
    this.#checking.run(async (signal) => {
      const problem = await this.#check(placed, signal).catch(ifRefused(inPageColours));
      signal.throwIfAborted();
      if (!problem && !this.#forStudy) this.#saved.update(this.#start);
      setText("setup-problem", problem);
      button("setup-start").disabled = Boolean(problem);
      this.draw();
    });
  }

  /**
   * Takes the board and pieces from the engine. Returns why no game can start there, if so.
   * @param {Placed | undefined} placed
   * @param {AbortSignal} signal
   */
  async #check(placed, signal) {
    const { size, rows } = this.#start;
    const board = { variant: this.#variant, size, rows, fen: null, moves: [] };
    const [usual, text] = await Promise.all([
      engine.state(board),
      placed ? engine.ask("writefen", placed, board) : this.#start.fen,
    ]);
    signal.throwIfAborted();
    this.#usual = usual;
    this.#start = { size, rows, fen: text };
    if (text?.trim() === "") return "Paste a FEN, or place pieces on the board.";
    const fen = text && (await engine.ask("readfen", { text }, board));
    const state = fen ? await engine.state({ ...board, fen }) : usual;
    signal.throwIfAborted();
    this.#start = { size, rows, fen };
    this.#pieces = state.pieces;
    this.#turn = state.turn;
    return state.unplayable ? inPageColours(state.unplayable) : "";
  }
}
