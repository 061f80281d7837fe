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

/** @typedef {{variant: string, rules: string, size: number, rows: number, network: string}} Game */

class WorkerEngine {
  #module;
  #engine;
  #shouldStop = () => false;
  /** @type {Game | null} As the engine describes it. Null while its options are being changed. */
  #game = null;
  /** @type {(line: string) => void} */
  #hear = (line) => postMessage(line);
  #level = "master";
  #fetchedVariants;
  /** @type {(bytes: ArrayBuffer | null) => void} Takes the page's answer to a call for weights. */
  onWeights = () => {};
  /** @type {Map<string, {size: number, rows: number}>} What each variant's files are for. */
  #usualBoards = new Map();
  /** The variant whose fetched weights the engine has, if any. */
  #fetched = "";
  #endgameFolder = "";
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
    this.#engine = new module.Engine(
      (line) => this.#hear(line),
      () => this.#shouldStop(),
    );
    for (const { name, size, rows } of this.#ask("variants")) {
      this.#usualBoards.set(name, { size, rows });
    }
  }

  /**
   * The engine's answer to a command, which the page does not hear. Null if it is refused.
   * @param {string} command
   * @returns {any}
   */
  #ask(command) {
    const forward = this.#hear;
    let answer = null;
    this.#hear = (line) => {
      if (line.startsWith(`${command} `)) answer = JSON.parse(line.slice(command.length));
    };
    this.#engine.receive(command);
    this.#hear = forward;
    return answer;
  }

  /** @param {{line: string, ticket: Ticket | null} & Record<"endgames" | "books", [string, Blob][]>} message */
  async receive({ line, ticket, endgames, books }) {
    for (const [variant, file] of books) this.#books.set(variant, file);
    if (endgames.length > 0) await this.#addEndgames(endgames);
    if (/^setoption name (Variant|Rules|BoardSize|StartRows) /.test(line)) this.#game = null;
    else if (/^(go|review|solve|book|bookscores|ucinewgame)\b/.test(line))
      this.#game ??= this.#ask("state");
    this.#level = line.match(/^setoption name Level value (\S+)$/)?.[1] ?? this.#level;
    // The engine refuses to play with another game's weights.
    if (this.#game && this.#fetched && this.#fetched !== this.#weightsWanted()) {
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
    const { variant = "", rules } = this.#game ?? {};
    const isUsual = !rules && this.#isUsual("size") && this.#isUsual("rows");
    const book = isUsual ? this.#books.get(variant) : undefined;
    const wanted = book ? variant : "";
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

  /** @param {"size" | "rows"} measure */
  #isUsual(measure) {
    const game = this.#game;
    return game !== null && game[measure] === this.#usualBoards.get(game.variant)?.[measure];
  }

  /** The variant whose weights this game needs fetched, if any. */
  #weightsWanted() {
    const network = this.#game?.network ?? "";
    return this.#fetchedVariants.includes(network) && this.#isUsual("size") ? network : "";
  }

  /** Only the master uses them. Without them it plays by the hand-written evaluation. */
  async #fetchWeights() {
    const wanted = this.#weightsWanted();
    if (this.#level !== "master" || !wanted || this.#fetched === wanted) return;
    const bytes = await new Promise((resolve) => {
      this.onWeights = resolve;
      postMessage({ wants: wanted });
    });
    if (!bytes) return;
    this.#readFile("EvalFile", `${wanted}.weights`, bytes);
    this.#fetched = wanted;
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
