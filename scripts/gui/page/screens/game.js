/** @import { Move, State } from "../engine/types.js" */
/** @import { Screen } from "../main.js" */

import { turnAway } from "../address.js";
import { ballots, isUnlocked, startGame, variantNamed } from "../app.js";
import { Board } from "../board/board.js";
import { MoveEntry } from "../board/move-entry.js";
import { button, byId, dialog, onButtons, onKeys, pieceImage, setText } from "../dom.js";
import { engine } from "../engine/engine.js";
import { newGame, savedGame } from "../game/record.js";
import { Session } from "../game/session.js";
import { announce, clearToast, toast } from "../notices.js";
import { ballotName, colourName, counted, inPageColours, moveLabeller, other } from "../text.js";
import { showPlayer, showResult, showScore, statusText } from "./game-panels.js";
import { setUpMoveList, showMoves } from "./move-list.js";
import { setUpOpponentCard, showOpponent } from "./opponent-card.js";
import { openShare } from "./share.js";
import { openStudy } from "./study.js";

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
  });
  #board = new Board("game-board");
  #entry = new MoveEntry(this.#board, "cancel-jump", (move, hopsShown) => {
    clearToast();
    this.#session.play(move, hopsShown);
  });
  #wasLocked = false;

  constructor() {
    const session = this.#session;
    const rematch = () => startGame(newGame(session.game, session.game));
    this.#entry.onChange = () => this.draw();
    setUpMoveList((ply) => session.goTo(ply));
    setUpOpponentCard((changes) => session.change(changes));
    onButtons({
      undo: () => session.undo(),
      redo: () => session.redo(),
      hint: () => session.askForHint(),
      flip: () => session.flip(),
      resign: () => this.#askToResign(),
      "confirm-resign": () => session.resign(),
      "open-share": () =>
        session.state && session.casual && openShare(session.state, session.casual.pdn),
      "play-from-here": () => session.playFromHere(),
      "play-again": rematch,
      rematch,
      pause: () => session.togglePause(),
      "game-review": () => this.#review(),
      "result-review": () => this.#review(),
      "close-result": () => {
        byId("result").hidden = true;
        button("play-again").focus();
      },
    });
    onKeys(this.root, { ArrowLeft: () => session.step(-1), ArrowRight: () => session.step(+1) });
  }

  enter() {
    if (!savedGame.value.started) return turnAway();
    this.#wasLocked = !isUnlocked();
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
    this.#drawControls(state);
    // What follows describes `state`, which is out of date while the next one is on its way.
    if (phase === "busy") return;
    showMoves(latest, game.ply);
    showPlayer(byId("far-player"), other(game.bottom), session, state);
    showPlayer(byId("near-player"), game.bottom, session, state);
    showScore(game, state, casual);
    const hint =
      session.hint && !this.#entry.inMidJump && `Try ${moveLabeller(state)(session.hint.text)}`;
    setText("status", hint || statusText(session, state, this.#entry.inMidJump));
    byId("status-piece").replaceChildren(pieceImage(state.result?.winner ?? state.turn, false));
    const rules = variantNamed(state.variant);
    setText("game-rules", `${rules?.title} · ${state.size}×${state.size}`);
    setText("game-summary", rules?.summary ?? "");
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
    showOpponent(game);
    setText("pause", game.paused ? "Resume" : "Pause");
    if (phase === "busy") return;
    button("pause").hidden = !game.watch || phase === "reviewing" || phase === "over";
    button("game-review").disabled = game.moves.length === 0;
    button("hint").disabled = phase !== "player";
    button("resign").disabled = Boolean(state.result) || game.watch;
    button("play-from-here").hidden = phase !== "reviewing";
    button("play-again").hidden = phase !== "over";
  }

  async #review() {
    const { game, casual } = this.#session;
    if (!casual) return;
    this.#session.stop();
    const tree = await engine.ask("tree", { text: casual.pdn });
    openStudy({ tree, bottom: game.bottom, review: true });
  }

  #askToResign() {
    const { game, resigner } = this.#session;
    const question = game.computer ? "Resign this game?" : `Resign for ${colourName(resigner)}?`;
    setText("resign-title", question);
    dialog("resign-dialog").showModal();
  }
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
