/** @import { State } from "../engine/types.js" */
/** @import { Choices } from "../game/record.js" */
/** @import { Screen } from "../main.js" */

import { go } from "../address.js";
import { ballots, isUnlocked, startGame, variantNamed, variants } from "../app.js";
import { Board } from "../board/board.js";
import { button, byId, element, field, input, radio, select, setText, typed } from "../dom.js";
import { engine } from "../engine/engine.js";
import { inSeconds, LEVELS, THINKING_TIMES } from "../game/levels.js";
import {
  bestScore,
  hasMaster,
  levelTitle,
  newGame,
  pairing,
  RANDOM_BALLOT,
  savedChoices,
  savedGame,
  USUAL_START,
} from "../game/record.js";
import { toast } from "../notices.js";
import { colourName, counted } from "../text.js";
import { Latest } from "../time.js";
import { HouseRules } from "./house-rules.js";
import { levelSelect } from "./opponent-card.js";

/** @type {(choices: Choices) => boolean} */
const hasBallots = ({ variant, rules }) => variant === "english" && !rules;

/**
 * Asks for the colour, the opponent and the rules.
 * @implements {Screen}
 */
export class IntroScreen {
  root = byId("intro");

  #form = typed("choices", HTMLFormElement);
  #preview = new Board(byId("preview"));
  #black = levelSelect("level-black");
  #white = levelSelect("level-white");
  #houseRules = new HouseRules();
  #loading = new Latest();

  constructor() {
    const rules = select("variant");
    for (const { name, title, size } of variants)
      rules.add(new Option(`${title} (${size}×${size})`, name));
    input("thinking-time").max = String(THINKING_TIMES.length - 1);
    byId("levels").append(...Object.keys(LEVELS).map(levelCard));
    const openings = select("ballot");
    openings.add(new Option("A random three-move ballot", String(RANDOM_BALLOT)));
    for (const { number, name, moves, barred } of ballots) {
      const parts = [`${number}. ${moves.join(" ")}`, name, barred && "barred"];
      openings.add(new Option(parts.filter(Boolean).join(" · "), String(number)));
    }

    this.#form.addEventListener("input", ({ target }) => {
      savedChoices.update(this.#readForm(target));
      this.draw();
    });
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      const choices = this.#readForm(null);
      startGame(newGame(choices, { ...USUAL_START, preset: this.#ballotMoves(choices) }));
    });
    button("open-custom").addEventListener("click", () => {
      if (isUnlocked()) go("custom");
      else toast("Finish one game to unlock the custom board.");
    });
  }

  enter() {
    if (!variantNamed(savedChoices.value.variant))
      savedChoices.update({ variant: variants[0].name });
    drawResumeLink();
    const unlocked = isUnlocked();
    button("open-custom").setAttribute("aria-disabled", String(!unlocked));
    const icon = button("open-custom").querySelector("use");
    icon?.setAttribute("href", `#icon-${unlocked ? "board" : "lock"}`);
    setText("custom-note", unlocked ? "Any size, any position" : "Finish a game to unlock");
    for (const level of Object.keys(LEVELS)) {
      setText(`best-${level}`, bestScore(level) > 0 ? `Best ${bestScore(level)}` : "No score");
    }
    this.draw();
  }

  leave() {
    this.#loading.cancel();
  }

  draw() {
    const choices = savedChoices.value;
    for (const name of /** @type {const} */ (["colour", "level", "variant", "ballot"])) {
      field(this.#form, name).value = String(choices[name]);
    }
    field(this.#form, "computer").value = choices.watch ? "watch" : String(choices.computer);
    byId("ballot-choice").hidden = !hasBallots(choices);
    this.#drawLevel(choices);
    this.#houseRules.show(choices);
    this.#loading.run(async (signal) => {
      const { variant, rules } = choices;
      const line = { ...USUAL_START, variant, rules, moves: this.#ballotMoves(choices) };
      const state = await engine.state(line);
      // A random ballot is not drawn until the game starts, but its side to move is known.
      const shown =
        choices.ballot === RANDOM_BALLOT ? await engine.state({ ...line, moves: [] }) : state;
      if (!signal.aborted) this.#drawStart(choices, shown, state);
    });
  }

  /** @param {Choices} choices */
  #ballotMoves(choices) {
    const { ballot } = choices;
    const wanted = ballots.filter(({ number, barred }) =>
      ballot === RANDOM_BALLOT ? !barred : number === ballot,
    );
    const drawn = wanted[Math.floor(Math.random() * wanted.length)];
    return hasBallots(choices) && drawn ? drawn.moves : [];
  }

  /**
   * @param {EventTarget | null} changed
   * @returns {Choices}
   */
  #readForm(changed) {
    /** @param {string} name */
    const value = (name) => field(this.#form, name).value;
    const before = savedChoices.value;
    const depth = value("level") === before.level ? before.depth : 0;
    return {
      colour: /** @type {Choices["colour"]} */ (value("colour")),
      computer: value("computer") !== "false",
      watch: value("computer") === "watch",
      levels: { black: this.#black.value, white: this.#white.value },
      skill: input("skill").valueAsNumber,
      ballot: Number(value("ballot")),
      level: value("level"),
      variant: value("variant"),
      rules: this.#houseRules.chosenFor(value("variant")),
      depth: changed === input("depth") ? input("depth").valueAsNumber : depth,
      thinkingTime: THINKING_TIMES[input("thinking-time").valueAsNumber],
    };
  }

  /** @param {Choices} choices */
  #drawLevel(choices) {
    const { computer, watch, level, levels, depth, thinkingTime, skill } = choices;
    const { summary, depth: depths } = LEVELS[level];
    byId("level-choice").hidden = !computer || watch;
    byId("watch-choice").hidden = !watch;
    setText("colour-legend", watch ? "Nearest you" : "Your colour");
    setText("play", watch ? "Watch" : "Play");
    this.#black.value = levels.black;
    this.#white.value = levels.white;
    const title = levelTitle(choices, level);
    const weakened = `${title}: weaker than usual, and so sets no best score.`;
    setText("level-summary", title === LEVELS[level].title ? summary : weakened);
    byId("depth-choice").hidden = !depths;
    if (depths) {
      const plies = depth || depths.usual;
      input("depth").max = String(depths.most);
      setSlider("depth", plies, counted(plies, "ply", "plies"));
    }
    byId("master-choice").hidden = !computer || !hasMaster(choices);
    setSlider("skill", skill, `${skill} of ${input("skill").max}`);
    setSlider("thinking-time", THINKING_TIMES.indexOf(thinkingTime), inSeconds(thinkingTime));
  }

  /**
   * @param {Choices} choices
   * @param {State} shown
   * @param {State} start  After any ballot.
   */
  #drawStart({ colour }, shown, { turn, history }) {
    setText("variant-summary", shown.summary);
    this.#preview.setLayout(shown, colour === "random" ? shown.first : colour);
    this.#preview.setPieces(shown.pieces);
    const [first, second] = history.length > 0 ? ["next", "after"] : ["first", "second"];
    this.#preview.root.ariaLabel = `The starting position. ${colourName(turn)} moves ${first}.`;
    for (const side of ["white", "black"]) {
      setText(`order-${side}`, `Moves ${side === turn ? first : second}`);
      byId(`order-${side}`).classList.toggle("first", side === turn);
    }
  }
}

function drawResumeLink() {
  const game = savedGame.value;
  const finished = game.resigned || (game.bestBefore !== null && game.undone === 0);
  const move = Math.floor((game.moves.length - game.undone) / 2) + 1;
  byId("resume").hidden = !game.started;
  setText("resume-title", finished ? "See your last game" : "Continue your game");
  setText("resume-detail", `${pairing(game)} · ${finished ? "finished" : `move ${move}`}`);
}

/**
 * @param {string} id
 * @param {number} position
 * @param {string} text
 */
function setSlider(id, position, text) {
  input(id).valueAsNumber = position;
  input(id).setAttribute("aria-valuetext", text);
  setText(`${id}-value`, text);
}

/**
 * @param {string} level
 * @param {number} rank
 */
function levelCard(level, rank) {
  const best = Object.assign(element("small", ""), { id: `best-${level}` });
  const bars = Object.keys(LEVELS).map((_, i) => element("span", i <= rank ? "lit" : ""));
  const title = element("strong", "", LEVELS[level].title);
  const strength = element("span", "strength", ...bars);
  return element("label", "option", radio("level", level), strength, title, best);
}
