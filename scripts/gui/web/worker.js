/** @file Runs the engine off the page's thread. page/engine/worker-link.js is its other end. */

import loadModule from "./engine.js";

/** Reading a ticket takes a fraction of a millisecond, which this keeps to a small share. */
const POLL_MS = 15;

let readsTickets = true;

/** @typedef {string | Int32Array} Ticket  The address of a blob, or in Node a shared flag. */

/** @param {Ticket} ticket */
function isRevoked(ticket) {
  if (typeof ticket !== "string") return Atomics.load(ticket, 0) !== 0;
  const request = new XMLHttpRequest();
  request.open("GET", ticket, false);
  try {
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

/**
 * Gives a function that says whether the page wants the search that holds `ticket` stopped.
 * @param {Ticket} ticket
 */
function watchTicket(ticket) {
  let stopped = false;
  let nextPoll = performance.now() + POLL_MS;
  return () => {
    if (readsTickets && !stopped && performance.now() >= nextPoll) {
      stopped = isRevoked(ticket);
      nextPoll = performance.now() + POLL_MS;
    }
    return stopped;
  };
}

class WorkerEngine {
  #module;
  #engine;
  #shouldStop = () => false;
  #variant = "";
  #size = 0;
  #level = "master";
  #fetchedVariants;
  /** @type {(bytes: ArrayBuffer | null) => void} Takes the page's answer to a call for weights. */
  onWeights = () => {};
  /** @type {Map<string, {size: number, rows: number}>} What each variant's files are for. */
  #usualBoards = new Map();
  /** The variant whose fetched weights the engine has, if any. */
  #fetched = "";
  #endgameFolder = "";
  #rows = 0;
  /** @type {Map<string, Blob>} By variant. */
  #books = new Map();
  /** The variant whose book the engine has, if any. */
  #book = "";

  /**
   * @param {Awaited<ReturnType<typeof loadModule>>} module
   * @param {string[]} fetchedVariants  Those whose weights the page has to fetch.
   */
  constructor(module, fetchedVariants) {
    this.#module = module;
    this.#fetchedVariants = fetchedVariants;
    /** @param {string} line */
    let hear = (line) => {
      for (const { name, size, rows } of JSON.parse(line.slice("variants".length))) {
        this.#usualBoards.set(name, { size, rows });
      }
    };
    this.#engine = new module.Engine(
      (line) => hear(line),
      () => this.#shouldStop(),
    );
    this.#engine.receive("variants");
    hear = (line) => postMessage(line);
  }

  /** @param {{line: string, ticket: Ticket | null} & Record<"endgames" | "books", [string, Blob][]>} message */
  async receive({ line, ticket, endgames, books }) {
    for (const [variant, file] of books) this.#books.set(variant, file);
    if (endgames.length > 0) await this.#addEndgames(endgames);
    this.#variant = line.match(/^setoption name Variant value (\S+)$/)?.[1] ?? this.#variant;
    this.#size = Number(line.match(/^setoption name BoardSize value (\d+)$/)?.[1] ?? this.#size);
    this.#rows = Number(line.match(/^setoption name StartRows value (\d+)$/)?.[1] ?? this.#rows);
    this.#level = line.match(/^setoption name Level value (\S+)$/)?.[1] ?? this.#level;
    // The engine refuses to play with another game's weights.
    if (this.#fetched && this.#fetched !== this.#weightsWanted()) {
      this.#engine.receive("setoption name EvalFile value auto");
      this.#fetched = "";
    }
    if (/^(go|book|bookscores)\b/.test(line)) await this.#chooseBook();
    if (ticket) {
      await this.#fetchWeights();
      this.#shouldStop = watchTicket(ticket);
    }
    this.#engine.receive(line);
  }

  /**
   * The engine reads a folder only when it is told of another, so each addition renames it.
   * @param {[string, Blob][]} files
   */
  async #addEndgames(files) {
    const { FS } = this.#module;
    const folder = `/endgames-${files[0][0]}`;
    if (this.#endgameFolder) FS.rename(this.#endgameFolder, folder);
    else FS.mkdir(folder);
    this.#endgameFolder = folder;
    for (const [name, file] of files) {
      FS.writeFile(`${folder}/${name}`, new Uint8Array(await file.arrayBuffer()));
    }
    this.#engine.receive(`setoption name EndgamePath value ${folder}`);
  }

  /** The engine refuses to play with another game's book. */
  async #chooseBook() {
    const isUsual = this.#isUsual("size", this.#size) && this.#isUsual("rows", this.#rows);
    const book = isUsual ? this.#books.get(this.#variant) : undefined;
    const wanted = book ? this.#variant : "";
    if (wanted === this.#book) return;
    if (book) this.#readFile("BookFile", `${wanted}.book`, await book.arrayBuffer());
    else this.#engine.receive("setoption name BookFile value auto");
    this.#book = wanted;
  }

  /**
   * @param {string} option
   * @param {string} file
   * @param {ArrayBuffer} bytes
   */
  #readFile(option, file, bytes) {
    this.#module.FS.writeFile(file, new Uint8Array(bytes));
    this.#engine.receive(`setoption name ${option} value ${file}`);
    this.#module.FS.unlink(file);
  }

  /**
   * @param {"size" | "rows"} measure
   * @param {number} value
   */
  #isUsual(measure, value) {
    return value === 0 || value === this.#usualBoards.get(this.#variant)?.[measure];
  }

  /** The variant whose weights this game needs fetched, if any. */
  #weightsWanted() {
    const isFetched = this.#fetchedVariants.includes(this.#variant);
    return isFetched && this.#isUsual("size", this.#size) ? this.#variant : "";
  }

  /** Only the master uses them. Without them it plays by the hand-written evaluation. */
  async #fetchWeights() {
    if (this.#level !== "master" || this.#fetched === this.#weightsWanted()) return;
    const bytes = await new Promise((resolve) => {
      this.onWeights = resolve;
      postMessage({ wants: this.#variant });
    });
    if (!bytes) return;
    this.#readFile("EvalFile", `${this.#variant}.weights`, bytes);
    this.#fetched = this.#variant;
  }
}

/** @type {WorkerEngine} */
let engine;
let queue = Promise.resolve();

/** @param {{wasm: WebAssembly.Module, sample: Ticket, fetchedVariants: string[]}} message */
async function start({ wasm, sample, fetchedVariants }) {
  readsTickets = !isRevoked(sample);
  if (!readsTickets) postMessage({ readsNoTickets: true });
  const module = await loadModule({
    locateFile: (name) => name,
    instantiateWasm: (imports, use) => {
      const instance = new WebAssembly.Instance(wasm, imports);
      use(instance);
      return instance.exports;
    },
  });
  engine = new WorkerEngine(module, fetchedVariants);
}

self.onmessage = ({ data }) => {
  if ("weights" in data) return engine.onWeights(data.weights);
  queue = queue.then(() => (data.wasm ? start(data) : engine.receive(data)));
  queue.catch((error) => postMessage({ failure: String(error) }));
};
