/** @file What the page remembers. Each item is stored as `{version, data}`. */

/**
 * Raise this when the meaning of a saved field changes, and convert the older data in `#read`.
 * Adding a field needs neither: it takes its default.
 */
const VERSION = 1;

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
   * @param {{[Key in keyof T]?: (value: any) => boolean}} checks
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
    const stored = this.#areas.map((area) => this.#read(area)).find(Boolean);
    const data = stored?.version === VERSION ? stored.data : null;
    const value = structuredClone(this.#defaults);
    for (const key of /** @type {(keyof T)[]} */ (Object.keys(value))) {
      const isSound = this.#checks[key] ?? isLike(value[key]);
      if (isSound(data?.[key])) value[key] = data[key];
    }
    return value;
  }

  /** @param {Partial<T>} changes */
  update(changes) {
    const data = { ...this.value, ...changes };
    const stored = this.#areas.map((area) => this.#write(area, data));
    this.#unsaved = stored[0] ? null : data;
  }

  /** @param {Area} area */
  #read(area) {
    try {
      return JSON.parse(window[area].getItem(this.#key) ?? "null");
    } catch {
      return null;
    }
  }

  /**
   * @param {Area} area
   * @param {T} data
   */
  #write(area, data) {
    if (this.#read(area)?.version > VERSION) return false;
    try {
      window[area].setItem(this.#key, JSON.stringify({ version: VERSION, data }));
      return true;
    } catch {
      return false;
    }
  }
}

/** @param {string} name  Of a value that is too large for `Saved`, and so is in IndexedDB. */
export async function readLarge(name) {
  const stored = await useStore((store) => store.get(name)).catch(() => null);
  return stored?.version === VERSION ? stored.data : null;
}

/**
 * @param {string} name
 * @param {object} data
 * @returns {Promise<boolean>} Whether the browser took it.
 */
export async function writeLarge(name, data) {
  try {
    const stored = await useStore((store) => store.get(name));
    if (stored?.version > VERSION) return false;
    await useStore((store) => store.put({ version: VERSION, data }, name));
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {(store: IDBObjectStore) => IDBRequest} ask
 * @returns {Promise<any>}
 */
function useStore(ask) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("crownhead");
    opening.onupgradeneeded = () => opening.result.createObjectStore("items");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("items", "readwrite");
      const request = ask(transaction.objectStore("items"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}
