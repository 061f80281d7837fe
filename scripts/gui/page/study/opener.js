/** @import { Tree } from "../engine/types.js" */
/** @import { Listed } from "./collection.js" */

import { placeInLink } from "../address.js";
import { variantNamed, variants } from "../app.js";
import { button, dialog, input, onButtons, select, setText, typed } from "../dom.js";
import { engine } from "../engine/engine.js";
import { ifRefused, Refusal } from "../engine/process.js";
import { toast } from "../notices.js";
import { sentence } from "../text.js";
import { Latest } from "../time.js";
import { readCollection, textOf } from "./collection.js";
import { CollectionList } from "./collection-list.js";
import { study } from "./study.js";
import { savedStudy, treeAt } from "./work.js";

/** The dialog that opens a FEN, a link, a game or a collection. */
export class Opener {
  #dialog = dialog("opener");
  #rules = select("opener-rules");
  #text = typed("opener-text", HTMLTextAreaElement);
  #reading = new Latest();
  #list = new CollectionList((game) => this.#openListed(game), showProblem);

  constructor() {
    for (const { name, title } of variants) this.#rules.add(new Option(title, name));
    const picker = input("opener-file");
    picker.addEventListener("change", () => {
      if (picker.files?.[0]) this.read(picker.files[0]);
      picker.value = "";
    });
    onButtons({
      "opener-pick": () => picker.click(),
      "opener-read": () => this.read(this.#text.value),
      "opener-new": () => this.#attempt(async () => this.#open(await this.#treeFrom(null))),
      "study-previous-game": () => this.#openListed(this.#neighbour(-1)),
      "study-next-game": () => this.#openListed(this.#neighbour(+1)),
    });
    if (savedStudy.value.listed) this.#list.restore().then(() => this.draw());
  }

  show() {
    setText("opener-problem", "");
    // Rules that were chosen for one file would make the next one fail.
    this.#rules.value = "";
    this.#dialog.showModal();
    this.#list.restore();
  }

  close() {
    this.#dialog.close();
  }

  /** The file of games that was read last, in this visit or an earlier one. */
  async collection() {
    await this.#list.restore();
    return this.#list.collection;
  }

  /** @param {Listed} game  One of that file's. */
  open(game) {
    return this.#openGame(game, { collection: this.#list.key, number: game.number }, []);
  }

  /** The buttons that step through the collection. */
  draw() {
    for (const [id, step] of Object.entries({ "study-previous-game": -1, "study-next-game": +1 })) {
      button(id).hidden = savedStudy.value.listed?.collection !== this.#list.key;
      button(id).disabled = !this.#neighbour(step);
    }
  }

  /** @param {File | string} source  A FEN, a link, one game or many. */
  read(source) {
    if (!this.#dialog.open) this.show();
    const pasted = typeof source === "string";
    return this.#attempt(async (signal) => {
      const { text, remarks } = pasted ? { text: source, remarks: [] } : await textOf(source);
      signal.throwIfAborted();
      if (text.trim() === "") throw new Refusal("there is nothing to read");
      const place = placeInLink(text, variants);
      const name = pasted ? "Pasted games" : source.name;
      if (place) this.#open(await treeAt(place));
      else await this.#readText({ name, text, remarks }, signal).catch(ifRefused(this.#blameRules));
      this.#text.value = "";
      this.#rules.value = "";
    });
  }

  /** @param {(signal: AbortSignal) => Promise<void>} work */
  #attempt(work) {
    setText("opener-problem", "");
    return this.#reading.run(work).catch(showProblem);
  }

  /** @param {string} why */
  #blameRules = (why) => {
    const chosen = variantNamed(this.#rules.value);
    const hint = chosen ? ` It was read as ${chosen.title}, because Rules is set so.` : "";
    throw new Refusal(sentence(why) + hint);
  };

  /**
   * A FEN does not name its rules. Unless they were chosen, they are those of the game that is
   * open, or else the first that fit.
   * @param {string | null} fen
   */
  async #treeFrom(fen) {
    const usual = (/** @type {string} */ variant) => ({ variant, rules: "", size: 0, rows: 0 });
    const guesses = [study.heading, ...variants.map(({ name }) => usual(name))];
    const refusals = [];
    for (const { variant, rules, size, rows } of this.#rules.value
      ? [usual(this.#rules.value)]
      : guesses) {
      const tree = await treeAt({ variant, rules, size, rows, fen }).catch(ifRefused((why) => why));
      if (typeof tree !== "string") return tree;
      refusals.push(tree);
    }
    throw new Refusal(refusals[0]);
  }

  /**
   * A FEN or one game goes straight to the board, and leaves the list as it was.
   * @param {{name: string, text: string, remarks: string[]}} source
   * @param {AbortSignal} signal
   */
  async #readText(source, signal) {
    const chosen = variantNamed(this.#rules.value);
    const remarks = [
      ...source.remarks,
      ...(chosen ? [`Read as ${chosen.title}, as you chose.`] : []),
    ];
    /** @type {Listed[]} */
    let games = [];
    for await (const collection of readCollection({
      ...source,
      remarks,
      variant: chosen?.name ?? null,
    })) {
      signal.throwIfAborted();
      games = collection.games;
      if (games.length > 1) await this.#list.show(collection);
    }
    if (games.length > 1) return this.#list.keep();
    if (games[0]?.pdn) return this.#openGame(games[0], null, source.remarks);
    const tree = await this.#treeFrom(source.text).catch(ifRefused((why) => why));
    signal.throwIfAborted();
    if (typeof tree === "string") {
      throw games[0]
        ? faultOf(games[0])
        : new Refusal(`no game or FEN was found. ${sentence(tree)}`);
    }
    this.#open(tree);
    const rules = variantNamed(tree.variant)?.title;
    if (!chosen) toast(`A FEN names no rules, so this is read as ${rules}. Edit changes them.`);
  }

  /** @param {number} step */
  #neighbour(step) {
    const { listed } = savedStudy.value;
    return listed?.collection === this.#list.key
      ? this.#list.neighbour(listed.number, step)
      : undefined;
  }

  /** @param {Listed | undefined} game */
  #openListed(game) {
    if (game) this.open(game).catch(showProblem);
  }

  /**
   * @param {Listed} game
   * @param {{collection: string, number: number} | null} listed
   * @param {string[]} remarks  About its file.
   */
  async #openGame(game, listed, remarks) {
    if (game.pdn === null) throw faultOf(game);
    await study.openGame(await engine.ask("tree", { text: game.pdn }), { listed });
    this.close();
    const notes = [...remarks, ...game.warnings.slice(0, 1).map((warning) => sentence(warning))];
    if (notes.length > 0) toast(notes.join(" "));
  }

  /** @param {Tree} tree */
  #open(tree) {
    this.close();
    study.open({ tree });
  }
}

/** @param {Listed} game */
const faultOf = ({ line, error }) => new Refusal(`line ${line}: ${error}`);

/** @param {unknown} error  Rethrown unless it is the engine's refusal or a file that failed. */
function showProblem(error) {
  if (!(error instanceof Refusal || error instanceof DOMException)) throw error;
  setText("opener-problem", sentence(error.message));
}
