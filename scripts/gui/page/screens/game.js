/** @import { Move, State } from "../engine/types.js" */
/** @import { GameRecord } from "../game/record.js" */
/** @import { App, Screen } from "../main.js" */

import { linkTo } from "../address.js";
import { Board } from "../board/board.js";
import { MoveEntry } from "../board/move-entry.js";
import { button, byId, dialog, onButtons, onKeys, pieceImage, setText } from "../dom.js";
import { newGame, savedGame } from "../game/record.js";
import { Session } from "../game/session.js";
import { announce, clearToast, toast } from "../notices.js";
import { ballotName, colourName, counted, inPageColours, moveName, other } from "../text.js";
import { showPlayer, showResult, showScore, statusText } from "./game-panels.js";
import { MoveList } from "./move-list.js";
import { OpponentCard } from "./opponent-card.js";
import { boardView } from "./settings.js";
import { openShare } from "./share.js";

/**
 * Shows the saved game, and passes what the player does to its session.
 * @implements {Screen}
 */
export class GameScreen {
  root = byId("game");

  #app;
  #session;
  #board = new Board(byId("game-board"), { interactive: true });
  #entry = new MoveEntry(this.#board, {
    onMove: (move, hopsShown) => {
      clearToast();
      this.#session.play(move, hopsShown);
    },
    onRefusal: toast,
    onChange: () => this.draw(),
  });
  #moves = new MoveList(byId("moves"), (ply) => this.#session.goTo(ply));
  #opponent = new OpponentCard((changes) => this.#session.setOpponent(changes));
  #wasLocked = false;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#session = this.#sessionFor(savedGame.value);
    this.#listenToButtons();
    this.#listenToKeys();
  }

  enter() {
    const game = savedGame.value;
    if (!game.started) {
      this.#app.turnAway();
      return;
    }
    this.#wasLocked = !this.#app.isUnlocked();
    this.#session = this.#sessionFor(game);
    this.#session.start();
  }

  leave() {
    this.#session.stop();
    this.root.classList.remove("ready");
  }

  draw() {
    const session = this.#session;
    const { game, state, latest, casual, phase } = session;
    this.root.dataset.phase = phase;
    if (phase === "busy") this.#entry.close();
    if (!state || !latest || !casual) return;
    const view = boardView(state, game.bottom);
    this.#board.setLayout(state, view);
    this.#board.setArrows(session.hint ? [session.hint.path] : []);
    this.#drawControls(state);
    // What follows describes `state`, which is out of date while the next one is on its way.
    if (phase === "busy") return;
    this.#moves.show(latest, game.ply, view.notation);
    showPlayer(byId("far-player"), other(game.bottom), session, state);
    showPlayer(byId("near-player"), game.bottom, session, state);
    showScore(game, state, casual);
    const hint = session.hint && !this.#entry.inMidJump && `Try ${this.#name(session.hint, state)}`;
    setText(byId("status"), hint || statusText(session, state, this.#entry.inMidJump));
    byId("status-piece").replaceChildren(pieceImage(state.result?.winner ?? state.turn, false));
    const rules = this.#app.variants.find(({ name }) => name === state.variant);
    setText(byId("game-rules"), `${rules?.title} · ${state.size}×${state.size}`);
    setText(byId("game-summary"), rules?.summary ?? "");
    const ballot = this.#app.ballots.find(({ moves }) => moves.join() === game.preset.join());
    setText(byId("game-ballot"), ballot && !game.practice ? ballotName(ballot) : "");
  }

  /** @param {GameRecord} game */
  #sessionFor(game) {
    return new Session(this.#app.engine, game, {
      onPosition: (state) => this.#showPosition(state),
      onChange: () => this.draw(),
      animate: async (move, timing, signal) => {
        const { state } = this.#session;
        await this.#board.play(move, timing, signal);
        if (state) this.#announceMove(move, state);
      },
      onRefusal: (why) => {
        this.#app.turnAway();
        toast(`This game cannot go on. ${inPageColours(why)}`);
      },
    });
  }

  /** @param {State} state */
  #showPosition(state) {
    const { game, phase } = this.#session;
    this.root.classList.add("ready");
    this.#board.setLayout(state, boardView(state, game.bottom));
    this.#entry.show(state, phase === "player");
    byId("result").hidden = !state.result;
    if (!state.result) return;
    showResult(this.#session, state, state.result);
    byId("result-unlocked").hidden = !this.#wasLocked || game.watch;
    button("result-review").hidden = game.moves.length === 0;
    byId("result").focus({ preventScroll: true });
  }

  /** @param {State} state */
  #drawControls(state) {
    const { game, phase, canUndo, canRedo } = this.#session;
    button("undo").disabled = !canUndo;
    button("redo").disabled = !canRedo;
    this.#opponent.show(game);
    button("cancel-jump").hidden = !this.#entry.inMidJump;
    setText(button("pause"), game.paused ? "Resume" : "Pause");
    if (phase === "busy") return;
    button("pause").hidden = !game.watch || phase === "reviewing" || phase === "over";
    button("game-review").disabled = game.moves.length === 0;
    button("hint").disabled = phase !== "player";
    button("resign").disabled = Boolean(state.result) || game.watch;
    button("play-from-here").hidden = phase !== "reviewing";
    button("play-again").hidden = phase !== "over";
  }

  /**
   * @param {Move} move
   * @param {State} state
   */
  #name(move, state) {
    return moveName(move, state.squares, boardView(state, "white").notation);
  }

  /**
   * @param {Move} move
   * @param {State} before
   */
  #announceMove(move, before) {
    const squares = this.#name(move, before).replace(/[-×]/g, " to ");
    const taking =
      move.victims.length > 0 ? `, taking ${counted(move.victims.length, "piece")}` : "";
    announce(`${colourName(before.turn)} played ${squares}${taking}.`);
  }

  #flip() {
    this.#session.flip();
    this.draw();
  }

  #rematch() {
    const { game } = this.#session;
    this.#app.play(newGame(game, game));
  }

  async #review() {
    const { game, casual } = this.#session;
    if (!casual) return;
    this.#session.stop();
    const tree = await this.#app.engine.ask("tree", { text: casual.pdn });
    this.#app.study({ tree, bottom: game.bottom, review: true });
  }

  #share() {
    const { state, casual } = this.#session;
    if (state && casual) openShare({ fen: state.fen, pdn: casual.pdn, link: linkTo(state) });
  }

  #askToResign() {
    const { game, resigner } = this.#session;
    setText(
      byId("resign-title"),
      game.computer ? "Resign this game?" : `Resign for ${colourName(resigner)}?`,
    );
    dialog("resign-dialog").showModal();
  }

  #listenToButtons() {
    onButtons({
      undo: () => this.#session.undo(),
      redo: () => this.#session.redo(),
      hint: () => this.#session.askForHint(),
      flip: () => this.#flip(),
      resign: () => this.#askToResign(),
      "confirm-resign": () => this.#session.resign(),
      "open-share": () => this.#share(),
      "cancel-jump": () => this.#entry.cancel(),
      "play-from-here": () => this.#session.playFromHere(),
      "play-again": () => this.#rematch(),
      rematch: () => this.#rematch(),
      pause: () => this.#session.togglePause(),
      "game-review": () => this.#review(),
      "result-review": () => this.#review(),
      "close-result": () => {
        byId("result").hidden = true;
        button("play-again").focus();
      },
    });
  }

  #listenToKeys() {
    onKeys(this.root, {
      u: () => this.#session.undo(),
      r: () => this.#session.redo(),
      h: () => this.#session.askForHint(),
      f: () => this.#flip(),
      p: () => this.#session.togglePause(),
      Escape: () => this.#entry.cancel(),
      ArrowLeft: () => this.#session.step(-1),
      ArrowRight: () => this.#session.step(+1),
    });
  }
}
