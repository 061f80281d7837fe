/** @import { Transport } from "./transport.js" */
/** @import { Line, Players, Search, State, Variant } from "./types.js" */

import { sleep } from "../time.js";
import { answerTo, EngineLost, EngineProcess } from "./process.js";

/** Failures in a row that are retried quickly, before the user is told that the engine is down. */
const QUICK_RETRIES = 2;
const QUICK_RETRY_MS = 150;
const SLOW_RETRY_MS = 2000;

/**
 * @typedef {object} Health
 * @property {() => void} onRestart  A working engine died, and another is being started.
 * @property {(problem: string | null) => void} onProblem  No engine can be had; null once one can.
 */

/**
 * The engine as the page sees it. Requests run in turn, and each carries its whole position, so
 * one that is cut short by the engine's death is simply put to a new engine.
 */
export class Engine {
  #transport;
  #health;
  /** @type {EngineProcess | null} */
  #process = null;
  /** The rules that the process is known to have. Setting them again would clear its hash table. */
  #rules = "";
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * @param {Transport} transport
   * @param {Health} health
   */
  constructor(transport, health) {
    this.#transport = transport;
    this.#health = health;
  }

  /** @returns {Promise<Variant[]>} */
  variants() {
    return this.#run(async (process) => parse("variants", await process.ask(["variants"])));
  }

  /**
   * @param {Line} line
   * @param {Players} players
   * @returns {Promise<State>}
   */
  state(line, players = {}) {
    return this.#describe("state", line, players);
  }

  /**
   * @param {Line} line
   * @param {Players} players
   * @returns {Promise<string>}
   */
  pdn(line, players) {
    return this.#describe("pdn", line, players);
  }

  /**
   * @param {Line} line
   * @param {Search} search
   * @param {AbortSignal} signal  Stops the search, whose promise is then rejected.
   */
  bestMove(line, search, signal) {
    return this.#run(async (process) => {
      signal.throwIfAborted();
      await this.#setRules(process, line);
      await process.ask([
        option("Level", search.level),
        option("LevelDepth", search.depth),
        option("Seed", search.seed),
        option("OwnBook", "true"),
        positionCommand(line),
      ]);
      return process.search(search.milliseconds, signal);
    });
  }

  /**
   * @param {string} word
   * @param {Line} line
   * @param {Players} players
   */
  #describe(word, line, players) {
    return this.#run(async (process) => {
      await this.#setRules(process, line);
      const request = `${word} ${JSON.stringify(players)}`;
      return parse(word, await process.ask([positionCommand(line), request]));
    });
  }

  /**
   * @param {EngineProcess} process
   * @param {Line} line
   */
  async #setRules(process, { variant, size, rows }) {
    // The old size and rows go first, as they may not suit the new variant.
    const commands = [
      option("StartRows", 0),
      option("BoardSize", 0),
      option("Variant", variant),
      option("BoardSize", size),
      option("StartRows", rows),
    ];
    if (this.#rules === commands.join()) return;
    this.#rules = "";
    await process.ask(commands);
    this.#rules = commands.join();
  }

  /**
   * @template T
   * @param {(process: EngineProcess) => Promise<T>} request
   */
  #run(request) {
    const answer = this.#queue.then(() => this.#persist(request));
    this.#queue = answer.catch(() => {});
    return answer;
  }

  /**
   * @template T
   * @param {(process: EngineProcess) => Promise<T>} request
   * @returns {Promise<T>}
   */
  async #persist(request) {
    try {
      for (let failures = 0; ; failures++) {
        try {
          return await request(this.#liveProcess());
        } catch (error) {
          if (!(error instanceof EngineLost)) throw error;
          if (failures >= QUICK_RETRIES) this.#health.onProblem(error.message);
          await sleep(failures >= QUICK_RETRIES ? SLOW_RETRY_MS : QUICK_RETRY_MS);
        }
      }
    } finally {
      this.#health.onProblem(null);
    }
  }

  #liveProcess() {
    if (this.#process && !this.#process.lost) return this.#process;
    const process = new EngineProcess(this.#transport, () => {
      if (!process.hasAnswered) return;
      this.#health.onRestart();
      this.#run((next) => next.ask([]));
    });
    this.#process = process;
    this.#rules = "";
    return process;
  }
}

/**
 * @param {string} name
 * @param {string | number} value
 */
function option(name, value) {
  return `setoption name ${name} value ${value}`;
}

/** @param {Line} line */
function positionCommand({ fen, moves }) {
  const start = fen === null ? "startpos" : `fen ${fen}`;
  return moves.length > 0 ? `position ${start} moves ${moves.join(" ")}` : `position ${start}`;
}

/**
 * @param {string} word
 * @param {string[]} lines
 */
function parse(word, lines) {
  return JSON.parse(answerTo(word, lines));
}
