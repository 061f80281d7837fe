/** @import { Draft, Outcome } from "../editor/draft.js" */
/** @import { Piece, Side } from "../engine/types.js" */
/** @import { Screen } from "../main.js" */

import { addressOf, go, placeInAddress, screenInAddress, turnAway } from "../address.js";
import { isUnlocked, startGame, variantNamed, variants } from "../app.js";
import { Board } from "../board/board.js";
import { listenToBoard } from "../board/input.js";
import { button, byId, field, input, onButtons, select, setText, typed } from "../dom.js";
import { DRAFT_CHECKS, NEW_DRAFT, placedOn, resolve } from "../editor/draft.js";
import { ifRefused } from "../engine/process.js";
import { newGame, pairing, savedChoices } from "../game/record.js";
import { Saved } from "../storage.js";
import { study } from "../study/study.js";
import { treeAt } from "../study/work.js";
import { colourName, counted, inPageColours, other } from "../text.js";
import { Latest } from "../time.js";
import { explain } from "./study.js";

/** @param {string} variant  Each has its own custom board, as a position seldom suits another. */
const savedBoard = (variant) => new Saved(`setup.${variant}`, NEW_DRAFT, DRAFT_CHECKS);

/** The draft for the analysis board, and the address of the position that it began from. */
const savedEdit = new Saved("editor", { ...NEW_DRAFT, from: "" }, DRAFT_CHECKS, { perTab: true });

/**
 * The board editor, for a custom game or for the analysis board. It judges no position itself, and
 * shows whatever the engine objects to.
 * @implements {Screen}
 */
export class CustomScreen {
  root = byId("custom");

  #form = typed("setup", HTMLFormElement);
  #fen = typed("setup-fen", HTMLTextAreaElement);
  #rules = select("setup-rules");
  #board = new Board(byId("custom-board"));
  #checking = new Latest();
  #draft = NEW_DRAFT;
  /** @type {Draft[]} */
  #undos = [];
  /** @type {Outcome | null} */
  #shown = null;
  /** @type {Side} */
  #bottom = "white";
  /** The address of the analysis board's position; empty for a custom game. */
  #from = "";

  constructor() {
    listenToBoard(this.#board, {
      press: () => {},
      canDrag: () => true,
      release: (square) => this.#applyTool(square),
      drop: (from, to) => this.#movePiece(from, to),
    });
    for (const { name, title } of variants) this.#rules.add(new Option(title, name));
    const [size, rows] = [input("setup-size"), input("setup-rows")];
    this.#rules.onchange = () => this.#changeRules(this.#rules.value);
    size.oninput = () => this.#changeBoard({ size: size.valueAsNumber, rows: 0 });
    rows.oninput = () => this.#changeBoard({ rows: rows.valueAsNumber });
    this.#fen.oninput = () => this.#change({ fen: this.#fen.value });
    byId("setup-turn").oninput = () =>
      this.#place({ turn: /** @type {Side} */ (field(this.#form, "turn").value) });
    byId("setup-back").onclick = () => savedEdit.update({ from: "" });
    onButtons({
      "setup-clear": () => this.#place({ pieces: [] }),
      "setup-reset": () => this.#change({ fen: null, placed: null }),
      "setup-undo": () => this.#load(this.#undos.pop() ?? this.#draft),
      "setup-flip": () => {
        this.#bottom = other(this.#bottom);
        this.draw();
      },
    });
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#finish().catch(explain);
    });
  }

  enter() {
    const choices = savedChoices.value;
    const place = screenInAddress() === "edit" ? placeInAddress(variants) : null;
    const rules = variantNamed((place ?? choices).variant);
    if (!(place || isUnlocked()) || !rules) return turnAway();
    const { colour, computer, watch } = choices;
    const side = colour === "random" ? "a random colour" : colourName(colour).toLowerCase();
    const who = `${pairing(choices)}${computer && !watch ? `, with ${side}` : ""}.`;
    setText("setup-summary", place ? "" : who);
    setText("custom-title", place ? "Edit the position" : "Custom board");
    setText("setup-start", place ? "Analyse" : "Start game");
    byId("setup-change").hidden = Boolean(place);
    byId("setup-back").hidden = !place;
    this.#bottom = place ? study.bottom : colour === "random" ? rules.first : colour;
    this.#from = place ? addressOf("edit", place) : "";
    this.#undos = [];
    this.#shown = null;
    if (!place)
      this.#load({ ...savedBoard(rules.name).value, variant: rules.name, rules: choices.rules });
    else if (savedEdit.value.from === this.#from) this.#load(savedEdit.value);
    else this.#load({ ...place, placed: null });
  }

  leave() {
    this.#checking.cancel();
  }

  draw() {
    if (!this.#shown) return;
    const { usual, pieces, turn, cutOff, fen } = this.#shown;
    this.#board.setLayout(usual, this.#bottom);
    this.#board.setPieces(pieces);
    this.#rules.value = usual.variant;
    field(this.#form, "turn").value = turn;
    const { min_size: min, max_size: max } = variantNamed(usual.variant) ?? {};
    Object.assign(input("setup-size"), { min, max, value: usual.size });
    setText("setup-size-value", `${usual.size}×${usual.size}`);
    Object.assign(input("setup-rows"), { max: usual.max_rows, value: usual.rows });
    setText("setup-rows-value", counted(usual.rows, "row"));
    const beyond = `This board has no room for ${counted(cutOff, "piece")}. A larger one brings them back.`;
    setText("setup-note", cutOff > 0 ? beyond : "");
    if (document.activeElement !== this.#fen) this.#fen.value = fen ?? usual.fen;
  }

  async #finish() {
    const start = { ...this.#draft, fen: this.#shown?.fen ?? null };
    if (!this.#from) return startGame(newGame(savedChoices.value, start));
    study.open({ tree: await treeAt(start), bottom: this.#bottom });
    savedEdit.update({ from: "" });
    go("study");
  }

  /** @param {number} square */
  #applyTool(square) {
    const [side, kind] = field(this.#form, "tool").value.split(" ");
    const king = kind === "king";
    const old = this.#shown?.pieces.find((piece) => piece.square === square);
    const pieces = this.#shown?.pieces.filter((piece) => piece !== old) ?? [];
    const repeated = old?.side === side && old.king === king;
    if ((side === "white" || side === "black") && !repeated) pieces.push({ square, side, king });
    this.#place({ pieces });
  }

  /**
   * A piece that is dropped anywhere but on a playing square is removed.
   * @param {number} from
   * @param {number | null} to
   */
  #movePiece(from, to) {
    const before = this.#shown?.pieces ?? [];
    const moved = before.find(({ square }) => square === from);
    const pieces = before.filter(({ square }) => square !== from && square !== to);
    if (moved && to !== null) pieces.push({ ...moved, square: to });
    this.#place({ pieces });
  }

  /** @param {{pieces?: Piece[], turn?: Side}} changes  They show at once, ahead of the engine. */
  #place(changes) {
    if (!this.#shown) return;
    this.#shown = { ...this.#shown, ...changes };
    this.#fen.blur();
    this.#change({ fen: null, placed: placedOn(this.#shown.usual, this.#shown) });
    this.draw();
  }

  /** @param {string} variant */
  #changeRules(variant) {
    if (!this.#from) savedChoices.update({ variant });
    const own = savedBoard(variant).value;
    if (!this.#from && (own.placed || own.fen))
      this.#change({ ...own, variant, rules: this.#draft.rules });
    else this.#changeBoard({ variant, size: 0, rows: 0 });
  }

  /**
   * A FEN that was read gives way to its pieces. One that was not may suit the new board.
   * @param {Partial<Draft>} changes
   */
  #changeBoard(changes) {
    this.#change({ ...changes, ...(this.#shown?.read && { fen: null }) });
  }

  /** @param {Partial<Draft>} changes */
  #change(changes) {
    this.#undos.push(this.#draft);
    this.#load({ ...this.#draft, ...changes });
  }

  /** @param {Draft} draft */
  #keep(draft) {
    this.#draft = draft;
    if (this.#from) savedEdit.update({ ...draft, from: this.#from });
    else savedBoard(draft.variant).update(draft);
  }

  /** @param {Draft} draft */
  #load(draft) {
    this.#keep(draft);
    if (this.#shown) this.#shown.read = false;
    button("setup-start").disabled = true;
    button("setup-undo").disabled = this.#undos.length === 0;
    const checking = this.#checking.run(async (signal) => {
      const outcome = await resolve(draft);
      signal.throwIfAborted();
      const { usual, read, problem } = outcome;
      if (draft.fen && read) this.#keep({ ...draft, placed: placedOn(usual, outcome) });
      this.#shown = outcome;
      showProblem(problem);
      this.draw();
    });
    checking.catch(ifRefused(showProblem));
  }
}

/** @param {string} problem  Empty if there is none. */
function showProblem(problem) {
  setText("setup-problem", problem && inPageColours(problem));
  button("setup-start").disabled = Boolean(problem);
}
