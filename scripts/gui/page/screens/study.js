/** @import { Side, State, Tree } from "../engine/types.js" */
/** @import { App, Screen } from "../main.js" */
/** @import { MoveNode } from "../study/tree.js" */
/** @import { Style } from "../study/tree-view.js" */

import { addressOf, linkTo, placeInAddress } from "../address.js";
import { Board } from "../board/board.js";
import { MoveEntry } from "../board/move-entry.js";
import { button, byId, dialog, isForScreen, onButtons, onKeys, setText, typed } from "../dom.js";
import { Refusal } from "../engine/process.js";
import { newGame, savedChoices } from "../game/record.js";
import { announce, toast } from "../notices.js";
import { AnalysisPanel } from "../study/analysis-panel.js";
import { editDetails } from "../study/details.js";
import { Library, playersOf } from "../study/library.js";
import { ReviewPanel } from "../study/review-panel.js";
import { Study, studyAt } from "../study/study.js";
import { TreeView } from "../study/tree-view.js";
import { ballotName, moveLabel, sentence } from "../text.js";
import { Latest } from "../time.js";
import { boardView } from "./settings.js";
import { openShare } from "./share.js";

/** @typedef {{tree: Tree, bottom: Side, review?: boolean}} Visit  A game that another screen hands over. */

const BALLOT_PLIES = 3;
/** A notch of a mouse's wheel is more than this; a touchpad sends many smaller turns. */
const WHEEL_PIXELS = 40;

/**
 * The analysis board.
 * @implements {Screen}
 */
export class StudyScreen {
  root = byId("study");

  #app;
  #study = new Study(() => this.#refresh());
  #board = new Board(byId("study-board"), { interactive: true });
  #entry = new MoveEntry(this.#board, {
    onMove: (move) => this.#study.play([move.text]),
    onRefusal: toast,
    onChange: () => this.#drawControls(),
  });
  #tree = new TreeView(byId("tree"), (node) => this.#study.goTo(node));
  #comment = typed("study-comment", HTMLTextAreaElement);
  #mark = typed("study-mark", HTMLSelectElement);
  #analysis;
  #review;
  #library;
  #loading = new Latest();
  /** @type {Visit | null} */
  #visit = null;
  /** @type {{node: MoveNode, state: State} | null} What the board shows, which may lag the study. */
  #shown = null;
  /** @type {MoveNode | null} What the board shows, or is about to. */
  #asked = null;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#analysis = new AnalysisPanel(app.engine, this.#board, {
      label: (move) => this.#style?.label(move) ?? move,
      onPlay: (moves) => this.#study.play(moves),
    });
    this.#review = new ReviewPanel(app.engine, this.#study);
    this.#library = new Library(app, this.#study);
    this.#comment.addEventListener("input", () => this.#study.setComment(this.#comment.value));
    this.#mark.addEventListener("change", () => this.#study.setMark(this.#mark.value));
    this.#listenToControls();
    this.#listenToWheel();
    this.#listenToFiles();
  }

  /** @param {Visit} visit  To be opened on entering. */
  expect(visit) {
    this.#visit = visit;
  }

  enter() {
    const visit = this.#visit;
    const place = placeInAddress(this.#app.variants);
    this.#visit = null;
    if (visit) this.#study.open({ tree: visit.tree, bottom: visit.bottom });
    this.#refresh();
    if (visit?.review) this.#explain(this.#review.start());
    if (!place) return;
    // Or else a reload would open the link again, in place of the work done since.
    history.replaceState(null, "", "#study");
    this.#explain(studyAt(this.#app.engine, place).then((work) => this.#study.open(work)));
  }

  leave() {
    this.#loading.cancel();
    this.#analysis.stop();
    this.#review.stop();
    dialog("library").close();
    this.#asked = null;
    this.root.classList.remove("ready");
  }

  draw() {
    const style = this.#style;
    if (!this.#shown || !style) return;
    const { state } = this.#shown;
    const { bottom, current, heading } = this.#study;
    this.#board.setLayout(state, boardView(state, bottom));
    byId("bar").dataset.bottom = bottom;
    this.#tree.show(this.#study, style);
    this.#review.draw(style);
    this.#analysis.draw();
    this.#drawControls();
    const comment = current.step.comment ?? "";
    if (this.#comment.value !== comment) this.#comment.value = comment;
    this.#mark.value = current.step.mark ?? "";
    const rules = this.#app.variants.find(({ name }) => name === heading.variant);
    const about = [heading.tags?.Event, heading.tags?.Date, heading.result, rules?.title];
    setText(byId("study-title"), playersOf(heading, this.#app) || "Analysis board");
    setText(byId("study-about"), about.filter((part) => /[\p{L}\d]/u.test(part ?? "")).join(" · "));
  }

  /** @returns {Style | null} */
  get #style() {
    if (!this.#shown) return null;
    const { state } = this.#shown;
    const { notation } = boardView(state, "white");
    return {
      label: (move) => moveLabel(move, state.squares, notation),
      first: this.#app.variants.find(({ name }) => name === state.variant)?.first ?? "white",
      key: `${state.variant} ${state.size} ${notation}`,
    };
  }

  #drawControls() {
    const { current, canUndo } = this.#study;
    for (const id of ["study-first", "study-back", "study-delete"]) {
      button(id).disabled = !current.parent;
    }
    for (const id of ["study-next", "study-last"]) button(id).disabled = !current.children[0];
    button("study-promote").disabled = !current.branch;
    button("study-undo").disabled = !canUndo;
    button("study-cancel").hidden = !this.#entry.inMidJump;
    this.#mark.disabled = !current.step.move;
  }

  /** Brings the screen up to date with the study, asking the engine if the position has changed. */
  #refresh() {
    const node = this.#study.current;
    if (this.root.hidden) return;
    if (node === this.#asked) {
      this.draw();
      return;
    }
    this.#asked = node;
    this.#entry.close();
    this.#analysis.stop();
    this.root.classList.add("busy");
    const loading = this.#loading.run(async (signal) => {
      const line = this.#study.lineTo(node);
      const [state, ballot] = await Promise.all([this.#app.engine.state(line), this.#ballot(node)]);
      signal.throwIfAborted();
      this.#show(node, state);
      setText(byId("study-ballot"), ballot ? ballotName(ballot) : "");
      this.#analysis.show(line, state);
    });
    // Only damaged saved data can hold a move that the engine refuses.
    this.#explain(loading, () =>
      node.parent ? this.#study.goTo(node.parent) : this.#study.open({}),
    );
  }

  /**
   * @param {MoveNode} node
   * @param {State} state
   */
  #show(node, state) {
    const move = state.history.at(-1);
    if (move && node.parent === this.#shown?.node) {
      for (let hop = 0; hop < move.path.length - 1; hop++) this.#board.hop(move, hop);
    }
    this.#shown = { node, state };
    this.#board.setLayout(state, boardView(state, this.#study.bottom));
    this.#entry.show(state, true);
    this.root.classList.add("ready");
    this.root.classList.remove("busy");
    this.draw();
    announce(move ? `${this.#style?.label(move.text)}. ${node.step.comment ?? ""}` : "The start.");
  }

  /**
   * The ballot that the line to `node` began with, by whatever order of moves.
   * @param {MoveNode} node
   */
  async #ballot(node) {
    if (this.#study.heading.variant !== "english") return undefined;
    const states = [this.#study.root, node.path[BALLOT_PLIES - 1]]
      .filter(Boolean)
      .map((early) => this.#app.engine.state(this.#study.lineTo(early)));
    const fens = (await Promise.all(states)).map(({ fen }) => fen);
    return this.#app.ballots.find(({ fen }) => fens.includes(fen));
  }

  /**
   * Tells the user if the engine refuses some work.
   * @param {Promise<unknown>} work
   * @param {() => void} [recover]
   */
  #explain(work, recover) {
    work.catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      toast(sentence(error.message));
      recover?.();
    });
  }

  /**
   * Starts a game against the computer, with the side that is to move at `node`.
   * @param {MoveNode | null} node
   */
  async #playFrom(node) {
    if (!node) return;
    const line = this.#study.lineTo(node);
    const { turn, result } = await this.#app.engine.state(line);
    if (result) throw new Refusal("the game is over here");
    const { variant, moves } = line;
    const choices = { ...savedChoices.value, variant, colour: turn, computer: true, watch: false };
    this.#app.play(newGame(choices, { ...line, preset: moves, practice: true }));
  }

  async #share() {
    const pdn = await this.#app.engine.ask("treepdn", this.#study.tree);
    const state = this.#shown?.state;
    if (state) openShare({ fen: state.fen, pdn, link: linkTo(state) });
  }

  #listenToControls() {
    const study = this.#study;
    const first = () => study.goTo(study.root);
    const back = () => study.goTo(study.current.parent);
    const next = () => study.goTo(study.current.children[0]);
    const last = () => study.goTo(study.current.continuation.at(-1));
    onButtons({
      "study-first": first,
      "study-back": back,
      "study-next": next,
      "study-last": last,
      "study-flip": () => study.flip(),
      "study-cancel": () => this.#entry.cancel(),
      "study-promote": () => study.promote(),
      "study-delete": () => study.remove(),
      "study-undo": () => study.undo(),
      "study-open": () => this.#library.show(),
      "study-edit": () => this.#shown && this.#app.go(addressOf("edit", this.#shown.state)),
      "study-details": () => editDetails(study),
      "study-share": () => this.#explain(this.#share()),
      "study-review": () => this.#explain(this.#review.start()),
      "review-retry": () => this.#explain(this.#playFrom(study.current.parent)),
      "study-play": () => {
        if (this.#app.isUnlocked()) this.#explain(this.#playFrom(study.current));
        else toast("Finish one game to unlock play from any position.");
      },
    });
    onKeys(this.root, {
      Home: first,
      ArrowLeft: back,
      ArrowRight: next,
      End: last,
      ArrowUp: () => study.switchLine(-1),
      ArrowDown: () => study.switchLine(+1),
      Delete: () => study.remove(),
      Escape: () => this.#entry.cancel(),
      a: () => this.#analysis.toggle(),
      b: () => this.#analysis.playBest(),
      c: () => this.#comment.focus(),
      f: () => study.flip(),
      p: () => study.promote(),
      u: () => study.undo(),
    });
  }

  #listenToWheel() {
    let turned = 0;
    /** @param {WheelEvent} event */
    const onWheel = (event) => {
      if (event.ctrlKey) return;
      event.preventDefault();
      const { deltaY, deltaMode } = event;
      turned += deltaMode === WheelEvent.DOM_DELTA_PIXEL ? deltaY : deltaY * WHEEL_PIXELS;
      if (Math.abs(turned) < WHEEL_PIXELS) return;
      const { parent, children } = this.#study.current;
      this.#study.goTo(turned > 0 ? children[0] : parent);
      turned = 0;
    };
    this.#board.root.addEventListener("wheel", onWheel, { passive: false });
  }

  /** A file may be dropped on any screen, where the browser would otherwise leave the page. */
  #listenToFiles() {
    window.addEventListener("dragover", (event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
    window.addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      if (this.root.hidden) this.#app.go("study");
      this.#review.stop();
      this.#library.read(file);
    });
    document.addEventListener("paste", (event) => {
      const source = event.clipboardData?.files[0] ?? event.clipboardData?.getData("text");
      if (!source || !isForScreen(this.root, event)) return;
      event.preventDefault();
      this.#library.read(source);
    });
  }
}
