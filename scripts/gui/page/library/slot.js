/** @import { Checks } from "../storage.js" */
/** @import { Revision, Stored } from "./records.js" */

import { toast } from "../notices.js";
import { repaired, Saved } from "../storage.js";
import { isSame, newId, nextRevision, readRecord, reportFailure, saveRecord } from "./records.js";

/**
 * The game, or the study, that this tab has open. It is a draft until its content first changes, so
 * that merely looking at something leaves no record.
 * @template {object} T
 */
export class Slot {
  /** @type {T} */
  value;
  /** Another tab has changed or deleted the record, and `value` has followed. */
  onReplaced = () => {};

  #kind;
  #blank;
  #checks;
  #content;
  #pointer;
  /** @type {{record: Stored, base: Revision | null} | null} Null for a draft. */
  #held = null;

  /**
   * @param {Stored["kind"]} kind
   * @param {T} blank
   * @param {Checks<T>} checks
   * @param {(keyof T & string)[]} content  The fields that are the user's work.
   */
  constructor(kind, blank, checks, content) {
    this.#kind = kind;
    this.#blank = blank;
    this.#checks = checks;
    this.#content = content;
    this.value = blank;
    const nothing = { id: "", draft: /** @type {object | null} */ (null) };
    this.#pointer = new Saved(`open.${kind}`, nothing, {}, { perTab: true });
  }

  /** @param {unknown} data  As it was stored, so perhaps damaged. */
  repair(data) {
    return repaired(data, this.#blank, this.#checks);
  }

  /** @param {Stored} record */
  valueIn({ content, view }) {
    return this.repair({ ...view, ...content });
  }

  /**
   * @param {T} value
   * @returns {Stored}
   */
  newRecord(value) {
    const edit = { revision: nextRevision(), changed: Date.now() };
    return { id: newId(), kind: this.#kind, ...this.#split(value), ...edit };
  }

  /** Takes up what the tab had before a reload, or else what another tab had last. */
  async restore() {
    this.#pointer.keepForTab();
    const { id, draft } = this.#pointer.value;
    this.value = this.repair(draft);
    try {
      if (id) this.#hold(await readRecord(id));
    } catch (error) {
      reportFailure("Your games cannot be read", error);
    }
  }

  /** @param {T} draft */
  begin(draft) {
    this.#held = null;
    this.value = draft;
    this.#pointer.update({ id: "", draft });
  }

  /** @param {Stored} record */
  open(record) {
    this.#hold(record);
    this.#pointer.update({ id: record.id, draft: null });
  }

  /** @param {Partial<T>} changes */
  update(changes) {
    const value = { ...this.value, ...changes };
    const edited = this.#content.some(
      (key) => key in changes && !isSame(value[key], this.value[key]),
    );
    if (!edited && !this.#held) return this.begin(value);
    this.value = value;
    const fresh = this.newRecord(value);
    const held = this.#held ?? { record: fresh, base: null };
    this.#held = held;
    held.record = edited ? { ...fresh, id: held.record.id } : { ...held.record, view: fresh.view };
    this.#save(held);
    if (edited) this.#pointer.update({ id: held.record.id, draft: null });
  }

  /** Follows whatever has become of the record outside this slot. */
  async refresh() {
    const record = this.#held?.record;
    if (!record) return;
    const stored = await readRecord(record.id).catch(() => record);
    const untouched = this.#held?.record.revision === record.revision;
    if (!untouched || isSame(stored?.revision, record.revision)) return;
    this.#hold(stored);
    this.onReplaced();
  }

  /** @param {Stored | undefined} record */
  #hold(record) {
    this.#held = record ? { record, base: record.revision } : null;
    this.value = record ? this.valueIn(record) : this.#blank;
  }

  /** @param {{record: Stored, base: Revision | null}} held */
  async #save(held) {
    const { record } = held;
    const id = await saveRecord(record, held.base);
    if (id === null) return this.refresh();
    held.base = record.revision;
    if (id === held.record.id) return;
    held.record = { ...held.record, id };
    if (held === this.#held) this.#pointer.update({ id });
    toast(`Another tab has changed this ${this.#kind} too. My games keeps both versions.`);
  }

  /** @param {T} value */
  #split(value) {
    /** @type {Pick<Stored, "content" | "view">} */
    const parts = { content: {}, view: {} };
    for (const key of /** @type {(keyof T & string)[]} */ (Object.keys(this.#blank))) {
      parts[this.#content.includes(key) ? "content" : "view"][key] = value[key];
    }
    return parts;
  }
}
