/** @file Runs the engine off the page's thread. page/engine/worker-transport.js is its other end. */

import loadModule from "./engine.js";
import { LEARNED_VARIANTS } from "./variants.js";

/** Reading a ticket takes a fraction of a millisecond, which this keeps to a small share. */
const POLL_MS = 15;

/** @param {string} ticket */
function isRevoked(ticket) {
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
 * @param {string} ticket
 */
function watchTicket(ticket) {
  let stopped = false;
  let nextPoll = performance.now() + POLL_MS;
  return () => {
    if (!stopped && performance.now() >= nextPoll) {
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
  /** @type {Map<string, number>} The board that each variant's weights are for. */
  #usualSizes = new Map();
  /** The variant whose fetched weights the engine has, if any. */
  #fetched = "";

  /** @param {Awaited<ReturnType<typeof loadModule>>} module */
  constructor(module) {
    this.#module = module;
    /** @param {string} line */
    let hear = (line) => {
      for (const { name, size } of JSON.parse(line.slice("variants".length))) {
        this.#usualSizes.set(name, size);
      }
    };
    this.#engine = new module.Engine(
      (line) => hear(line),
      () => this.#shouldStop(),
    );
    this.#engine.receive("variants");
    hear = (line) => postMessage(line);
  }

  /** @param {{line: string, ticket: string | null}} message */
  async receive({ line, ticket }) {
    this.#variant = line.match(/^setoption name Variant value (\S+)$/)?.[1] ?? this.#variant;
    this.#size = Number(line.match(/^setoption name BoardSize value (\d+)$/)?.[1] ?? this.#size);
    // The engine refuses to play with another game's weights.
    if (this.#fetched && this.#fetched !== this.#weightsWanted()) {
      this.#engine.receive("setoption name EvalFile value auto");
      this.#fetched = "";
    }
    if (ticket) {
      await this.#fetchWeights();
      this.#shouldStop = watchTicket(ticket);
    }
    this.#engine.receive(line);
  }

  /** The variant whose weights this game needs fetched, if any. */
  #weightsWanted() {
    const usualBoard = this.#size === 0 || this.#size === this.#usualSizes.get(this.#variant);
    return usualBoard && LEARNED_VARIANTS.includes(this.#variant) ? this.#variant : "";
  }

  /** Without them, as when offline, the variant is played by its hand-written evaluation. */
  async #fetchWeights() {
    if (this.#fetched === this.#weightsWanted()) return;
    const file = `${this.#variant}.weights`;
    const bytes = await fetch(`weights/${file}`)
      .then((response) => (response.ok ? response.arrayBuffer() : null))
      .catch(() => null);
    if (!bytes) return;
    this.#module.FS.writeFile(file, new Uint8Array(bytes));
    this.#engine.receive(`setoption name EvalFile value ${file}`);
    this.#module.FS.unlink(file);
    this.#fetched = this.#variant;
  }
}

let queue = loadModule().then((module) => new WorkerEngine(module));

self.onmessage = ({ data }) => {
  queue = queue.then(async (engine) => {
    await engine.receive(data);
    return engine;
  });
  queue.catch((error) => postMessage({ failure: String(error) }));
};
