/** @import { Stored } from "../library/records.js" */
/** @import { Summary } from "../library/summary.js" */
/** @import { Screen } from "../main.js" */

import { go } from "../address.js";
import { Board } from "../board/board.js";
import {
  actionButton,
  button,
  byId,
  download,
  element,
  input,
  onButtons,
  setText,
} from "../dom.js";
import { engine } from "../engine/engine.js";
import { ifRefused } from "../engine/process.js";
import { savedGame, today } from "../game/record.js";
import {
  deleteRecord,
  listRecords,
  readRecord,
  reportFailure,
  saveRecord,
} from "../library/records.js";
import { detailsOf, fileNameOf, playersOf, summarise } from "../library/summary.js";
import { toast } from "../notices.js";
import { matching } from "../study/collection.js";
import { isWaiting } from "../study/repertoire.js";
import { study } from "../study/study.js";
import { savedStudy } from "../study/work.js";
import { counted, sentence } from "../text.js";
import { Latest } from "../time.js";
import { explain, reviewPdn, showStudy } from "./study.js";

const PAGE_ROWS = 20;

/** One record of the list. The engine is asked about it only when it is shown or searched. */
class Item {
  /** @type {Stored | undefined} What an undo would bring back. */
  deleted;
  /** @type {Promise<Summary | string> | undefined} */
  #summary;

  /** @param {Stored} record */
  constructor(record) {
    this.record = record;
  }

  /** Or else why the engine refuses the record, which only damage can cause. */
  get summary() {
    this.#summary ??= summarise(this.record).catch(ifRefused(sentence));
    return this.#summary;
  }

  /** Another tab may have gone on with it since the list was made. */
  async latest() {
    return (await readRecord(this.record.id).catch(() => this.record)) ?? this.record;
  }

  /** Those of a study that has been drilled. */
  get cards() {
    return this.record.kind === "study" ? Object.values(savedStudy.valueIn(this.record).cards) : [];
  }

  async words() {
    const summary = await this.summary;
    const { kind, content, changed } = this.record;
    const when = new Date(changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    if (typeof summary === "string") return { title: "Damaged", details: summary, status: when };
    const { heading } = summary;
    const game = heading.result === "*" ? "Unfinished" : "Finished";
    const status = kind === "game" ? game : content.review ? "Reviewed" : "Study";
    const title = playersOf(heading) || "Analysis";
    const due = this.cards.filter((card) => isWaiting(card, Date.now())).length;
    const parts = [status, due > 0 && `${counted(due, "line")} due`, when];
    return { title, details: detailsOf(heading), status: parts.filter(Boolean).join(" · ") };
  }
}

/**
 * Lists the library.
 * @implements {Screen}
 */
export class MyGamesScreen {
  root = byId("games");

  #search = input("games-search");
  #listing = new Latest();
  /** @type {Item[]} */
  #items = [];
  /** @type {Item[]} Those that match the search. */
  #found = [];
  /** @type {WeakMap<Item, HTMLElement>} */
  #rows = new WeakMap();

  constructor() {
    this.#search.addEventListener("input", () => this.#list(PAGE_ROWS));
    onButtons({
      "games-more": () => this.#list(byId("games-list").children.length + PAGE_ROWS),
      "games-export": () => this.#exportFound(),
    });
  }

  enter() {
    this.#search.value = "";
    this.root.ariaBusy = "true";
    byId("games-list").replaceChildren();
    this.#listing.run(async (signal) => {
      const [records, persisted] = await Promise.all([
        listRecords(),
        navigator.storage?.persisted?.(),
      ]);
      signal.throwIfAborted();
      byId("games-warning").hidden = Boolean(persisted) || records.length === 0;
      this.#items = records.map((record) => new Item(record));
      this.#list(PAGE_ROWS);
    });
  }

  leave() {
    this.#listing.cancel();
  }

  draw() {
    const count = (/** @type {Item[]} */ items) => items.filter((item) => !item.deleted).length;
    const [all, found] = [count(this.#items), count(this.#found)];
    const share = found < all ? `${found.toLocaleString("en")} of ` : "";
    const empty = "Every game that you play, and every study that you edit, is kept here.";
    setText("games-count", all === 0 ? empty : `${share}${counted(all, "game")}`);
    setText("games-export-label", share ? "Export these" : "Export all");
    button("games-export").disabled = found === 0;
  }

  /** @param {number} most */
  #list(most) {
    this.#listing.run(async (signal) => {
      const found = await this.#matches(signal);
      const rows = [];
      for (const item of found.slice(0, most)) {
        rows.push(this.#rows.get(item) ?? (await this.#row(item)));
        signal.throwIfAborted();
      }
      this.#found = found;
      byId("games-list").replaceChildren(...rows);
      button("games-more").hidden = found.length <= most;
      this.root.ariaBusy = "false";
      this.draw();
    });
  }

  /** @param {AbortSignal} signal */
  async #matches(signal) {
    const query = this.#search.value;
    if (query.trim() === "") return this.#items;
    const texts = [];
    for (const item of this.#items) {
      texts.push(Object.values(await item.words()).join(" "));
      signal.throwIfAborted();
    }
    return (await matching(query, texts, signal)).map((index) => this.#items[index]);
  }

  /** @param {Item} item */
  async #row(item) {
    const [summary, { title, details, status }] = await Promise.all([item.summary, item.words()]);
    const picture = element("span", "thumbnail");
    const lines = [details, status].map((line) => element("small", "", line));
    const text = element("span", "", element("strong", "", title), ...lines);
    const opener = element("button", "row-link", picture, text);
    opener.addEventListener("click", () => this.#open(item, false));
    const tools = element("div", "tools");
    if (typeof summary !== "string") {
      await drawPicture(picture, summary).catch(ifRefused(() => {}));
      const goesOn = item.record.kind === "game" && summary.heading.result === "*";
      const review = actionButton("Review", () => this.#review(item, summary), "study");
      review.disabled = !summary.reviewable;
      tools.append(
        actionButton(goesOn ? "Continue" : "Open", () => opener.click(), goesOn ? "next" : "open"),
        item.cards.length > 0 ? actionButton("Drill", () => this.#drill(item), "play") : review,
        actionButton("Export", () => exportOne(summary).catch(explain), "share"),
      );
    }
    const row = element("li", `card ${item.record.kind}`, opener, tools);
    tools.append(actionButton("Delete", () => this.#delete(item, row, title), "delete"));
    this.#rows.set(item, row);
    return row;
  }

  /**
   * @param {Item} item
   * @param {boolean} review
   */
  async #open(item, review) {
    const record = await item.latest();
    if (record.kind === "game") {
      savedGame.open(record);
      go("game");
    } else {
      study.openRecord(record);
      showStudy({ review });
    }
  }

  /** @param {Item} item */
  async #drill(item) {
    study.openRecord(await item.latest());
    go("repertoire");
  }

  /**
   * @param {Item} item
   * @param {Summary} summary
   */
  async #review(item, { pdn, bottom }) {
    if (item.record.kind === "study") await this.#open(item, true);
    else await reviewPdn(await pdn(), bottom).catch(explain);
  }

  /**
   * @param {Item} item
   * @param {HTMLElement} row
   * @param {string} title
   */
  async #delete(item, row, title) {
    if (item.deleted) return;
    item.deleted = item.record;
    try {
      item.deleted = (await deleteRecord(item.record.id)) ?? item.record;
    } catch (error) {
      item.deleted = undefined;
      return reportFailure("It cannot be deleted", error);
    }
    const parts = [...row.children];
    const bringBack = () => {
      if (item.deleted) saveRecord(item.deleted, null);
      item.deleted = undefined;
      row.replaceChildren(...parts);
      row.querySelector("button")?.focus();
      this.draw();
    };
    const undo = actionButton("Undo", bringBack, "undo");
    row.replaceChildren(
      element("p", "deleted row", element("span", "", `Deleted ${title}.`), undo),
    );
    undo.focus();
    this.draw();
    for (const slot of [savedGame, savedStudy]) slot.refresh();
  }

  async #exportFound() {
    const games = [];
    const wanted = this.#found.filter(({ deleted }) => !deleted);
    for (const item of wanted) {
      const summary = await item.summary;
      if (typeof summary !== "string") games.push(await summary.pdn().catch(ifRefused(() => "")));
    }
    const missing = wanted.length - games.filter(Boolean).length;
    if (missing > 0) toast(`${counted(missing, "damaged game")} could not be exported.`);
    download(`${today().replaceAll(".", "-")} My games.pdn`, games.join(""));
  }
}

/**
 * @param {HTMLElement} picture
 * @param {Summary} summary
 */
async function drawPicture(picture, { line, bottom }) {
  const state = await engine.state(line);
  const board = new Board(picture);
  board.setLayout(state, bottom);
  board.setPieces(state.pieces);
}

/** @param {Summary} summary */
async function exportOne({ heading, pdn }) {
  download(`${fileNameOf(heading)}.pdn`, await pdn());
}
