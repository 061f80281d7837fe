/** @import { Collection, Listed } from "./collection.js" */

import { button, byId, element, input, onButtons, setText } from "../dom.js";
import { readLarge, writeLarge } from "../library/database.js";
import { counted } from "../text.js";
import { Latest } from "../time.js";
import { Search } from "./collection.js";

/** Only so many rows are in the document, however long the collection. */
const PAGE_ROWS = 50;

/** The games of the open file, with their search. */
export class CollectionList {
  /** @type {Collection | null} */
  #collection = null;
  /** @type {Listed[]} */
  #found = [];
  #search = new Search([], "");
  #listing = new Latest();
  #rows = PAGE_ROWS;
  /** @type {WeakMap<Listed, HTMLElement>} */
  #rowOf = new WeakMap();
  #onChoose;
  #onProblem;

  /**
   * @param {(game: Listed) => void} onChoose
   * @param {(error: unknown) => void} onProblem
   */
  constructor(onChoose, onProblem) {
    this.#onChoose = onChoose;
    this.#onProblem = onProblem;
    input("opener-search").addEventListener("input", () => this.#list(PAGE_ROWS));
    onButtons({ "opener-more": () => this.#list(this.#rows + PAGE_ROWS) });
  }

  /** Tells this collection from the others that may take its place. */
  get key() {
    return `${this.#collection?.name} ${this.#collection?.games[0].title}`;
  }

  get collection() {
    return this.#collection;
  }

  /** Takes up the collection of an earlier visit, unless there is a newer. */
  async restore() {
    if (this.#collection) return;
    const saved = await readLarge("collection");
    this.#collection ??= saved;
    await this.#list(PAGE_ROWS);
  }

  /** @param {Collection} collection  It may still be growing. */
  show(collection) {
    if (this.#collection !== collection) input("opener-search").value = "";
    this.#collection = collection;
    return this.#list(this.#rows, "Reading…");
  }

  /** The collection is complete. */
  async keep() {
    const kept = this.#collection && (await writeLarge("collection", this.#collection));
    if (!kept) this.#collection?.remarks.push("The browser cannot keep the list over a reload.");
    await this.#list(this.#rows);
  }

  /**
   * The nearest game before or after this one that can be read and that matches the search.
   * @param {number} number
   * @param {number} step
   */
  neighbour(number, step) {
    const isBeyond = (/** @type {Listed} */ game) => game.pdn && (game.number - number) * step > 0;
    return step > 0 ? this.#found.find(isBeyond) : this.#found.findLast(isBeyond);
  }

  /**
   * @param {number} rows
   * @param {string} [progress]
   */
  #list(rows, progress = "") {
    this.#rows = rows;
    const listing = this.#listing.run(async (signal) => {
      const collection = this.#collection;
      byId("collection").hidden = !collection;
      if (!collection) return;
      const query = input("opener-search").value;
      if (this.#search.games !== collection.games || this.#search.query !== query) {
        this.#search = new Search(collection.games, query);
      }
      const found = await this.#search.results(signal);
      signal.throwIfAborted();
      this.#found = found;
      this.#draw(collection, progress);
    });
    return listing.catch(this.#onProblem);
  }

  /**
   * @param {Collection} collection
   * @param {string} progress
   */
  #draw({ name, games, remarks }, progress) {
    const [rows, found] = [this.#rows, this.#found];
    const share = found.length < games.length ? `${found.length.toLocaleString("en")} of ` : "";
    const status = [`${share}${counted(games.length, "game")}.`, progress, ...remarks];
    setText("collection-name", name);
    setText("collection-status", status.filter(Boolean).join(" "));
    // Rows that stay are left alone, so that they can be chosen while the file is being read.
    const list = byId("collection-list");
    const shown = found.slice(0, rows).map((game) => this.#rowOf.get(game) ?? this.#row(game));
    const kept = shown.findIndex((item, i) => item !== list.children[i]);
    const same = kept < 0 ? shown.length : kept;
    for (const old of [...list.children].slice(same)) old.remove();
    list.append(...shown.slice(same));
    button("opener-more").hidden = found.length <= rows;
  }

  /** @param {Listed} game */
  #row(game) {
    const { number, title, round, result, error, line } = game;
    const about = [
      `Game ${number}`,
      /\w/.test(round) && `round ${round}`,
      result !== "*" && result,
    ];
    const detail = error ? `Line ${line}: ${error}` : about.filter(Boolean).join(" · ");
    const lines = [element("strong", "", title || "Untitled"), element("small", "", detail)];
    const chooser = element("button", "row-link", element("span", "", ...lines));
    chooser.addEventListener("click", () => this.#onChoose(game));
    const item = element("li", error ? "bad" : "", chooser);
    this.#rowOf.set(game, item);
    return item;
  }
}
