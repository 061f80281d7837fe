/** @import { Heading } from "../engine/types.js" */
/** @import { Collection, Listed } from "./collection.js" */
/** @import { Work } from "./study.js" */

import { variantNamed, variants } from "../app.js";
import { button, byId, dialog, element, input, onButtons, select, setText, typed } from "../dom.js";
import { engine } from "../engine/engine.js";
import { Refusal } from "../engine/process.js";
import { toast } from "../notices.js";
import { readLarge, writeLarge } from "../storage.js";
import { counted, sentence } from "../text.js";
import { Latest } from "../time.js";
import { readCollection, Search, textOf } from "./collection.js";
import { shelf, study, studyAt } from "./study.js";

/** Only so many rows are in the document, however long the collection. */
const PAGE_ROWS = 50;

/**
 * "Tinsley – Rex", with the side that starts first.
 * @param {Heading} heading
 */
export function playersOf({ tags = {}, variant }) {
  const names = [tags.Black, tags.White].map((name) => name || "?");
  if (variantNamed(variant)?.first === "white") names.reverse();
  return names.some((name) => name !== "?") ? names.join(" – ") : "";
}

/** The dialog that opens a FEN, a game, a collection or earlier work. */
export class Library {
  #dialog = dialog("library");
  #rules = select("library-rules");
  #text = typed("library-text", HTMLTextAreaElement);
  #reading = new Latest();
  #listing = new Latest();
  #search = new Search([], "");
  /** @type {Collection | null} */
  #collection = null;
  #rows = PAGE_ROWS;
  /** @type {WeakMap<Listed, HTMLElement>} */
  #rowOf = new WeakMap();

  constructor() {
    for (const { name, title } of variants) this.#rules.add(new Option(title, name));
    const picker = input("library-file");
    picker.addEventListener("change", () => {
      if (picker.files?.[0]) this.read(picker.files[0]);
      picker.value = "";
    });
    input("library-search").addEventListener("input", () => this.#list(PAGE_ROWS));
    onButtons({
      "library-pick": () => picker.click(),
      "library-read": () => this.read(this.#text.value),
      "library-new": () => this.#attempt((signal) => this.#openPosition(null, signal)),
      "library-more": () => this.#list(this.#rows + PAGE_ROWS),
    });
  }

  async show() {
    setText("library-problem", "");
    const rows = shelf.value.items.map(({ time, work }) => {
      const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
      const title = playersOf(work.tree) || "Analysis";
      const length = counted(work.tree.moves.length, "ply", "plies");
      return row(title, `${length} · ${when}`, () => this.#open(work));
    });
    byId("shelf").hidden = rows.length === 0;
    byId("shelf-list").replaceChildren(...rows);
    this.#dialog.showModal();
    if (this.#collection) return;
    const saved = await readLarge("collection");
    this.#collection ??= saved;
    this.#list(PAGE_ROWS);
  }

  close() {
    this.#dialog.close();
  }

  /** @param {File | string} source  A FEN, one game or many. */
  read(source) {
    if (!this.#dialog.open) this.show();
    const pasted = typeof source === "string";
    return this.#attempt(async (signal) => {
      const { text, remarks } = pasted ? { text: source, remarks: [] } : await textOf(source);
      signal.throwIfAborted();
      if (text.trim() === "") throw new Refusal("there is nothing to read");
      const name = pasted ? "Pasted games" : source.name;
      await this.#readText({ name, text, remarks }, signal);
      this.#text.value = "";
    });
  }

  /** @param {(signal: AbortSignal) => Promise<void>} work */
  #attempt(work) {
    setText("library-problem", "");
    return this.#reading.run(work).catch(showProblem);
  }

  /**
   * @param {string | null} fen
   * @param {AbortSignal} signal
   */
  async #openPosition(fen, signal) {
    const chosen = { variant: this.#rules.value, size: 0, rows: 0 };
    const { variant, size, rows } = chosen.variant ? chosen : study.heading;
    const work = await studyAt({ variant, size, rows, fen });
    signal.throwIfAborted();
    this.#open(work);
  }

  /**
   * A FEN or one game goes straight to the board, and leaves the list as it was.
   * @param {{name: string, text: string, remarks: string[]}} source
   * @param {AbortSignal} signal
   */
  async #readText(source, signal) {
    const file = { ...source, remarks: [...source.remarks], variant: this.#rules.value || null };
    /** @type {Listed[]} */
    let games = [];
    for await (const collection of readCollection(file)) {
      signal.throwIfAborted();
      games = collection.games;
      if (games.length < 2) continue;
      if (this.#collection !== collection) input("library-search").value = "";
      this.#collection = collection;
      await this.#list(this.#rows, "Reading…");
    }
    if (games.length < 2 && !games[0]?.pdn) {
      try {
        return await this.#openPosition(source.text, signal);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (!games[0]) throw new Refusal(`no game or FEN was found. ${sentence(error.message)}`);
      }
    }
    if (games.length === 1) return this.#openGame(games[0], source.remarks);
    const kept = this.#collection && (await writeLarge("collection", this.#collection));
    if (!kept) this.#collection?.remarks.push("The browser cannot keep the list over a reload.");
    this.#list(this.#rows);
  }

  /**
   * @param {Listed} game
   * @param {string[]} [remarks]  About its file.
   */
  async #openGame({ pdn, error, line, warnings }, remarks = []) {
    if (pdn === null) throw new Refusal(`line ${line}: ${error}`);
    this.#open({ tree: await engine.ask("tree", { text: pdn }) });
    const notes = [...remarks, ...warnings.slice(0, 1).map((warning) => sentence(warning))];
    if (notes.length > 0) toast(notes.join(" "));
  }

  /** @param {Partial<Work>} work */
  #open(work) {
    this.close();
    study.open(work);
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
      const query = input("library-search").value;
      if (this.#search.games !== collection.games || this.#search.query !== query) {
        this.#search = new Search(collection.games, query);
      }
      const found = await this.#search.results(signal);
      signal.throwIfAborted();
      this.#drawList(collection, found, progress);
    });
    return listing.catch(showProblem);
  }

  /**
   * @param {Collection} collection
   * @param {Listed[]} found
   * @param {string} progress
   */
  #drawList({ name, games, remarks }, found, progress) {
    const rows = this.#rows;
    const share = found.length < games.length ? `${found.length.toLocaleString("en")} of ` : "";
    const status = [`${share}${counted(games.length, "game")}.`, progress, ...remarks];
    setText("collection-name", name);
    setText("collection-status", status.filter(Boolean).join(" "));
    // Rows that stay are left alone, so that they can be chosen while the file is being read.
    const list = byId("collection-list");
    const shown = found.slice(0, rows).map((game) => this.#row(game));
    const kept = shown.findIndex((item, i) => item !== list.children[i]);
    const same = kept < 0 ? shown.length : kept;
    for (const old of [...list.children].slice(same)) old.remove();
    list.append(...shown.slice(same));
    button("library-more").hidden = found.length <= rows;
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
    const open = () => this.#openGame(game).catch(showProblem);
    const item = this.#rowOf.get(game) ?? row(title || "Untitled", detail, open);
    item.classList.toggle("bad", Boolean(error));
    this.#rowOf.set(game, item);
    return item;
  }
}

/** @param {unknown} error  Rethrown unless it is the engine's refusal or a file that failed. */
function showProblem(error) {
  if (!(error instanceof Refusal || error instanceof DOMException)) throw error;
  setText("library-problem", sentence(error.message));
}

/**
 * @param {string} title
 * @param {string} detail
 * @param {() => void} onChoose
 */
function row(title, detail, onChoose) {
  const text = element("span", "", element("strong", "", title), element("small", "", detail));
  const chooser = element("button", "row-link", text);
  chooser.addEventListener("click", onChoose);
  return element("li", "", chooser);
}
