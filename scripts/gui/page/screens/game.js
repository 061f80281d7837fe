/** @import { Move, State } from "../engine/types.js" */
/** @import { Screen } from "../main.js" */

import { turnAway } from "../address.js";
import { ballots, isUnlocked, startGame, variantNamed } from "../app.js";
import { Board } from "../board/board.js";
import { MoveEntry } from "../board/move-entry.js";
import { button, byId, dialog, onButtons, onKeys, pieceImage, setText } from "../dom.js";
import { newGame, savedGame } from "../game/record.js";
import { Session } from "../game/session.js";
import { casualHeading } from "../library/summary.js";
import { announce, clearToast, toast } from "../notices.js";
import { ballotName, colourName, counted, inPageColours, moveLabeller, other } from "../text.js";
import { showPlayer, showResult, showScore, statusText } from "./game-panels.js";
import { setUpMoveList, showMoves } from "./move-list.js";
import { setUpOpponentCard, showOpponent } from "./opponent-card.js";
import { openShare } from "./share.js";
import { explain, reviewPdn } from "./study.js";

/** The result takes no taps at first, or a double tap on the winning square would press a button. */
const RESULT_GUARD_MS = 600;

/**
 * Shows the saved game, and passes what the player does to its session.
 * @implements {Screen}
 */
export class GameScreen {
  root = byId("game");

  #session = new Session({
    onPosition: (state) => this.#showPosition(state),
    onChange: () => this.draw(),
    animate: async (move, timing, signal) => {
      const { state } = this.#session;
      await this.#board.play(move, timing, signal);
      if (state) announceMove(move, state);
    },
    onRefusal: (why) => {
      turnAway();
      toast(`This game cannot go on. ${inPageColours(why)}`);
    },
    onBranch: () => toast("The game as it was is kept in My games."),
  });
  #board = new Board(byId("game-board"));
  #entry = new MoveEntry(this.#board, "cancel-jump", (move, hopsShown) => {
    clearToast();
    this.#session.play(move, hopsShown);
  });
  #wasLocked = false;

  constructor() {
    const session = this.#session;
    const rematch = () =>
      startGame(newGame({ ...session.game, ...session.game.next }, session.game));
    savedGame.onReplaced = () => this.root.hidden || this.enter();
    this.#entry.onChange = () => this.draw();
    setUpMoveList((ply) => session.goTo(ply));
    setUpOpponentCard((changes) => session.changeOpponent(changes));
    onButtons({
      undo: () => session.undo(),
      redo: () => session.redo(),
      hint: () => session.askForHint(),
      flip: () => session.flip(),
      resign: () => this.#askToResign(),
      "confirm-resign": () => session.resign(),
      "open-share": () => this.#share(),
      "play-from-here": () => session.playFromHere(),
      "play-again": rematch,
      rematch,
      pause: () => session.togglePause(),
      "game-review": () => this.#review(),
      "result-review": () => this.#review(),
      "close-result": closeResult,
    });
    onKeys(this.root, {
      ArrowLeft: () => session.goTo(session.game.ply - 1),
      ArrowRight: () => session.goTo(session.game.ply + 1),
      Escape: () => (byId("result").hidden ? this.#entry.cancel() : closeResult()),
    });
  }

  enter() {
    if (!savedGame.value.started) return turnAway();
    this.#wasLocked = !isUnlocked();
    byId("result").hidden = true;
    this.#session.start();
  }

  leave() {
    this.#session.stop();
  }

  draw() {
    const session = this.#session;
    const { game, state, latest, casual, phase } = session;
    this.root.dataset.phase = phase;
    if (phase === "busy") this.#entry.close();
    if (!state || !latest || !casual) return;
    this.#board.setLayout(state, game.bottom);
    this.#board.setArrows(session.hint ? [session.hint.path] : []);
    this.#drawControls();
    // What follows describes `state`, which is out of date while the next one is on its way.
    if (phase === "busy") return;
    showMoves(game, state);
    showPlayer(byId("far-player"), other(game.bottom), session, state);
    showPlayer(byId("near-player"), game.bottom, session, state);
    showScore(game, state, casual);
    const hint =
      session.hint && !this.#entry.inMidJump && `Try ${moveLabeller(state)(session.hint.text)}`;
    setText("status", hint || statusText(session, state, this.#entry.inMidJump));
    byId("status-piece").replaceChildren(pieceImage(state.result?.winner ?? state.turn, false));
    const rules = variantNamed(state.variant);
    const title = `${rules?.title}${state.rules ? " with house rules" : ""}`;
    setText("game-rules", `${title} · ${state.size}×${state.size}`);
    setText("game-summary", state.summary);
    const ballot = ballots.find(({ moves }) => moves.join() === game.preset.join());
    setText("game-ballot", ballot && !game.practice ? ballotName(ballot) : "");
  }

  /** @param {State} state */
  #showPosition(state) {
    const { game, phase } = this.#session;
    this.root.classList.add("ready");
    this.#board.setLayout(state, game.bottom);
    this.#entry.show(state, phase === "player");
    byId("result").hidden = !state.result;
    if (!state.result) return;
    byId("result").classList.add("arriving");
    setTimeout(() => byId("result").classList.remove("arriving"), RESULT_GUARD_MS);
    showResult(this.#session, state, state.result);
    byId("result-unlocked").hidden = !this.#wasLocked || game.watch;
    button("result-review").hidden = game.moves.length === game.undone;
    byId("result").focus({ preventScroll: true });
  }

  #drawControls() {
    const { game, phase, canUndo, canRedo, isOver } = this.#session;
    button("undo").disabled = !canUndo;
    button("redo").disabled = !canRedo;
    showOpponent({ ...game, ...game.next }, isOver);
    setText("pause", game.paused ? "Resume" : "Pause");
    if (phase === "busy") return;
    button("pause").hidden = !game.watch || phase === "reviewing" || phase === "over";
    button("game-review").disabled = game.moves.length === game.undone;
    button("hint").disabled = phase !== "player";
    button("resign").disabled = isOver || game.watch;
    button("play-from-here").hidden = phase !== "reviewing";
    button("play-again").hidden = phase !== "over";
  }

  #review() {
    const { game, casual } = this.#session;
    if (casual) reviewPdn(casual.pdn, game.bottom).catch(explain);
  }

  #share() {
    const { game, state, casual } = this.#session;
    if (state && casual) openShare(state, casual.pdn, casualHeading(game, casual));
  }

  #askToResign() {
    const { game, resigner } = this.#session;
    const question = game.computer ? "Resign this game?" : `Resign for ${colourName(resigner)}?`;
    setText("resign-title", question);
    dialog("resign-dialog").showModal();
  }
}

function closeResult() {
  button("play-again").focus();
  byId("result").hidden = true;
}

/**
 * @param {Move} move
 * @param {State} before
 */
function announceMove({ text, victims }, before) {
  const squares = moveLabeller(before)(text).replace(/[-×]/g, " to ");
  const taking = victims.length > 0 ? `, taking ${counted(victims.length, "piece")}` : "";
  announce(`${colourName(before.turn)} played ${squares}${taking}.`);
}
