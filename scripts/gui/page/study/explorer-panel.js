/** @import { Counts, Explored, Found, Line, State } from "../engine/types.js" */
/** @import { Opener } from "./opener.js" */
/** @import { Source } from "./sources.js" */

import { databaseName } from "../app.js";
import { button, byId, dialog, element, input, onButtons, select, setText, typed } from "../dom.js";
import { engine, librarian } from "../engine/engine.js";
import { ifRefused } from "../engine/process.js";
import { Saved } from "../storage.js";
import { counted, moveLabeller, sentence, signedScore } from "../text.js";
import { Latest } from "../time.js";
import { listSources } from "./sources.js";
import { study } from "./study.js";

const choices = new Saved("explorer", { open: false, source: "", mirror: false });

const GAMES_AT_A_TIME = 8;
/** The most that the engine lists. */
const MOST_GAMES = 1000;
/** A smaller share of the bar has no room for its figure. */
const LABELLED_SHARE = 0.25;

/** The moves that have been played in the position on the board, and the games that reach it. */
export class ExplorerPanel {
  #root = typed("explorer", HTMLDetailsElement);
  #choice = select("explorer-source");
  #work = new Latest();
  #opener;
  #worthOf;
  /** @type {Promise<Source[]> | null} */
  #sources = null;
  /** @type {{line: Line, state: State} | null} */
  #position = null;
  #limit = GAMES_AT_A_TIME;

  /**
   * @param {Opener} opener
   * @param {(move: string) => string} worthOf  What the live analysis says of a move.
   */
  constructor(opener, worthOf) {
    this.#opener = opener;
    this.#worthOf = worthOf;
    this.#root.open = choices.value.open;
    input("explorer-mirror").checked = choices.value.mirror;
    this.#root.addEventListener("toggle", () => this.#choose({ open: this.#root.open }));
    this.#choice.addEventListener("change", () => this.#choose({ source: this.#choice.value }));
    input("explorer-mirror").addEventListener("change", () =>
      this.#choose({ mirror: input("explorer-mirror").checked }),
    );
    // Another collection may have been read.
    dialog("opener").addEventListener("close", () => this.#choose({}));
    onButtons({ "explorer-more": () => this.#load(this.#limit * 3) });
  }

  toggle() {
    this.#root.open = !this.#root.open;
  }

  /**
   * @param {Line} line
   * @param {State} state
   */
  show(line, state) {
    this.#position = { line, state };
    this.#load(GAMES_AT_A_TIME);
  }

  /** What is shown no longer belongs to the board. */
  stop() {
    this.#position = null;
    this.#work.cancel();
    this.#root.ariaBusy = "true";
  }

  leave() {
    this.stop();
    this.#sources = null;
  }

  drawEngineValues() {
    if (this.#root.ariaBusy === "true") return;
    for (const cell of this.#root.querySelectorAll("td[data-move]")) {
      cell.textContent = this.#worthOf(String(cell.getAttribute("data-move")));
    }
  }

  /** @param {Partial<typeof choices.value>} changes */
  #choose(changes) {
    choices.update(changes);
    this.#sources = null;
    this.#load(GAMES_AT_A_TIME);
  }

  /** @param {number} limit  How many games to list. */
  #load(limit) {
    if (!this.#position || !this.#root.open) return;
    const { line, state } = this.#position;
    this.#limit = Math.min(limit, MOST_GAMES);
    this.#root.ariaBusy = "true";
    const loading = this.#work.run(async (signal) => {
      const source = await this.#chosenSource();
      const request = { limit: this.#limit, mirror: choices.value.mirror };
      const shelf = await source.shelf();
      signal.throwIfAborted();
      const [found, book] = await Promise.all([
        librarian.explore(line, request, shelf),
        engine.bookScores(line),
      ]);
      signal.throwIfAborted();
      this.#draw(state, source, found, new Map(book.map(({ move, score }) => [move, score])));
    });
    loading.catch(ifRefused((why) => setText("explorer-status", sentence(why))));
  }

  async #chosenSource() {
    this.#sources ??= listSources(this.#opener, databaseName());
    const sources = await this.#sources;
    const source = sources.find(({ name }) => name === choices.value.source) ?? sources[0];
    const listed = (/** @type {string[]} */ titles) => titles.join("\n");
    const shown = [...this.#choice.options].map(({ text }) => text);
    if (listed(shown) !== listed(sources.map(({ title }) => title))) {
      this.#choice.replaceChildren(...sources.map(({ name, title }) => new Option(title, name)));
    }
    this.#choice.value = source.name;
    return source;
  }

  /**
   * @param {State} state
   * @param {Source} source
   * @param {Explored} found
   * @param {Map<string, number>} book  Best first.
   */
  #draw(state, source, found, book) {
    const label = moveLabeller(state);
    const played = new Map(found.next.map((counts) => [counts.move, counts]));
    const rows = [...new Set([...played.keys(), ...book.keys()])].map((move) =>
      this.#row(move, label(move), played.get(move), book.get(move)),
    );
    byId("explorer-moves").replaceChildren(...rows);
    byId("explorer-table").hidden = rows.length === 0;
    const share = `${found.games.toLocaleString("en")} of ${counted(found.searched, "game")}`;
    setText("explorer-status", `${share} reach this position.`);
    byId("explorer-games").replaceChildren(...found.listed.map((game) => gameRow(source, game)));
    button("explorer-more").hidden = found.games <= this.#limit || this.#limit === MOST_GAMES;
    this.#root.ariaBusy = "false";
    this.drawEngineValues();
  }

  /**
   * @param {string} move
   * @param {string} label
   * @param {Counts | undefined} counts
   * @param {number | undefined} bookScore
   */
  #row(move, label, counts, bookScore) {
    const player = element("button", "step lead", label);
    player.addEventListener("click", () => this.#root.ariaBusy === "true" || study.play([move]));
    const worth = element("td", "");
    worth.dataset.move = move;
    const cells = [
      Object.assign(element("th", "", player), { scope: "row" }),
      element("td", "", counts?.games.toLocaleString("en") ?? ""),
      element("td", "", ...(counts ? [resultsBar(counts)] : [])),
      element("td", "", bookScore === undefined ? "" : signedScore(bookScore)),
    ];
    return element("tr", "", ...cells, worth);
  }
}

/** @param {Counts} counts */
function resultsBar({ white_wins: white, draws: drawn, black_wins: black }) {
  const finished = white + drawn + black;
  const parts = Object.entries({ white, drawn, black }).map(([result, games]) => {
    const share = games / finished;
    const figure = share >= LABELLED_SHARE ? `${Math.round(100 * share)}` : "";
    const part = element("span", result, figure);
    part.style.flexGrow = String(games);
    return part;
  });
  const text = `White won ${white}, ${drawn} drawn, Black won ${black}`;
  return Object.assign(element("div", "results", ...parts), {
    role: "img",
    ariaLabel: text,
    title: text,
  });
}

/**
 * @param {Source} source
 * @param {Found} game
 */
function gameRow(source, { id, title, result, ply, mirrored }) {
  const about = [result !== "*" && result, mirrored && "colours reversed"].filter(Boolean);
  const text = element(
    "span",
    "",
    title || "Untitled",
    " ",
    element("small", "", about.join(" · ")),
  );
  const opener = element("button", "row-link", text);
  const open = async () => {
    await source.open(id);
    study.goTo(study.mainLine[ply - 1] ?? study.root);
  };
  opener.addEventListener("click", () =>
    open().catch(ifRefused((why) => setText("explorer-status", sentence(why)))),
  );
  return element("li", "", opener);
}
