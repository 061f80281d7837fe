/** @file The small things that the page remembers. Each is stored as `{version, data}`. */

/**
 * Raise this when the meaning of a saved field changes, and convert the older data in `Saved`.
 * Adding a field needs neither: it takes its default.
 */
export const VERSION = 1;

/**
 * @template T
 * @typedef {{[Key in keyof T]?: (value: any) => boolean}} Checks
 */

/** @typedef {"sessionStorage" | "localStorage"} Area */

/** @param {...unknown} choices */
export const oneOf =
  (...choices) =>
  (/** @type {unknown} */ value) =>
    choices.includes(value);

/**
 * @param {number} low
 * @param {number} high
 */
export const between = (low, high) => (/** @type {any} */ value) =>
  Number.isInteger(value) && value >= low && value <= high;

/** @param {unknown} value */
export const isText = (value) => typeof value === "string";

/**
 * The check for a field that has no other. It suits a boolean, a text or a list of texts.
 * @param {unknown} usual
 */
const isLike = (usual) => (/** @type {unknown} */ value) =>
  Array.isArray(usual)
    ? Array.isArray(value) && value.every(isText)
    : typeof value === typeof usual;

/**
 * Saved data, with the default in place of each field that is missing or damaged.
 * @template {object} T
 * @param {any} data
 * @param {T} defaults
 * @param {Checks<T>} checks
 */
export function repaired(data, defaults, checks) {
  const value = structuredClone(defaults);
  for (const key of /** @type {(keyof T)[]} */ (Object.keys(value))) {
    const isSound = checks[key] ?? isLike(value[key]);
    if (isSound(data?.[key])) value[key] = data[key];
  }
  return value;
}

/**
 * A browser may refuse any use of its storage, which then gives null.
 * @template T
 * @param {Area} area
 * @param {(storage: Storage) => T} use
 */
export function withStorage(area, use) {
  try {
    return use(window[area]);
  } catch {
    return null;
  }
}

/**
 * @param {Area} area
 * @param {string} key
 * @returns {{version: number, data: any} | null}
 */
export const readItem = (area, key) =>
  withStorage(area, (storage) => JSON.parse(storage.getItem(key) ?? "null"));

/**
 * One saved object. Damaged fields fall back to their defaults, data from a newer page is left
 * untouched, and a browser that refuses storage still remembers until the page closes.
 * @template {object} T
 */
export class Saved {
  #key;
  #defaults;
  #checks;
  /** @type {Area[]} */
  #areas;
  /** @type {T | null} The value, if it could not be stored. */
  #unsaved = null;

  /**
   * @param {string} name
   * @param {T} defaults
   * @param {Checks<T>} checks
   * @param {{perTab?: boolean}} options  With `perTab` each tab keeps its own value, and a new tab
   *   starts from the latest of any.
   */
  constructor(name, defaults, checks = {}, { perTab = false } = {}) {
    this.#key = `crownhead.${name}`;
    this.#defaults = defaults;
    this.#checks = checks;
    this.#areas = perTab ? ["sessionStorage", "localStorage"] : ["localStorage"];
  }

  /** @returns {T} */
  get value() {
    if (this.#unsaved) return this.#unsaved;
    const stored = this.#areas.map((area) => readItem(area, this.#key)).find(Boolean);
    return repaired(stored?.version === VERSION ? stored.data : null, this.#defaults, this.#checks);
  }

  /** @param {Partial<T>} changes */
  update(changes) {
    const data = { ...this.value, ...changes };
    const stored = this.#areas.map((area) => this.#write(area, data));
    this.#unsaved = stored[0] ? null : data;
  }

  /** Makes the value this tab's own, whatever other tabs go on to store. */
  keepForTab() {
    this.#write("sessionStorage", this.value);
  }

  /**
   * @param {Area} area
   * @param {T} data
   */
  #write(area, data) {
    if ((readItem(area, this.#key)?.version ?? 0) > VERSION) return false;
    const text = JSON.stringify({ version: VERSION, data });
    return withStorage(area, (storage) => storage.setItem(this.#key, text)) !== null;
  }
}
