/** @import { Transport } from "./transport.js" */
/** @import { Ballot, Casual, CasualRequest, Entry, Info, Knowledge, Line } from "./types.js" */
/** @import { Piece, Puzzle, Review, Search, Side, State, Tree, Variant } from "./types.js" */

import { sleep } from "../time.js";
import { jsonCommand, option, parseInfo, positionCommand, searchOptions } from "./commands.js";
import { answerTo, EngineLost, EngineProcess, Refusal } from "./process.js";

/** Failures in a row that are retried quickly, before the user is told that the engine is down. */
const QUICK_RETRIES = 2;
const QUICK_RETRY_MS = 150;
const SLOW_RETRY_MS = 2000;

/** The most that the bridge allows. */
const REVIEW_THREADS = 2;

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
  /** Aborted by the next request, so that a running analysis gives way to it. */
  #analysisTurn = new AbortController();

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
    return this.#ask("variants");
  }

  /** @returns {Promise<Ballot[]>} */
  ballots() {
    return this.#ask("ballots");
  }

  /** @returns {Promise<Puzzle[]>} */
  puzzles() {
    return this.#ask("puzzles");
  }

  /**
   * @param {number[]} scores
   * @returns {Promise<number[]>}
   */
  chances(scores) {
    return this.#ask("chances", { scores });
  }

  /**
   * @param {number[]} bytes  A sample of a file.
   * @returns {Promise<string>}
   */
  encoding(bytes) {
    return this.#ask("encoding", { bytes });
  }

  /**
   * @param {{text: string, partial: boolean, variant: string | null}} piece  Of a PDN file.
   * @returns {Promise<{games: Entry[], skipped: unknown[], rest: string}>}
   */
  games(piece) {
    return this.#ask("games", piece);
  }

  /**
   * @param {string} text  One game of PDN.
   * @returns {Promise<Tree>}
   */
  tree(text) {
    return this.#ask("tree", { text });
  }

  /**
   * @param {Tree} tree
   * @returns {Promise<string>}
   */
  treePdn(tree) {
    return this.#ask("treepdn", tree);
  }

  /**
   * @param {string} query
   * @param {string[]} texts
   * @returns {Promise<number[]>} The indices of the texts that match.
   */
  find(query, texts) {
    return this.#ask("find", { query, texts });
  }

  /**
   * @param {Line} line
   * @param {Side | null} resigned
   * @returns {Promise<State>}
   */
  state(line, resigned = null) {
    return this.#askAbout(line, "state", { resigned });
  }

  /**
   * @param {Line} line
   * @param {CasualRequest} request
   * @returns {Promise<Casual>}
   */
  casual(line, request) {
    return this.#askAbout(line, "casual", request);
  }

  /**
   * The position that a user typed or pasted, as a clean FEN.
   * @param {Pick<Line, "variant" | "size" | "rows">} board
   * @param {string} text
   * @returns {Promise<string>}
   */
  readFen(board, text) {
    return this.#askAbout({ ...board, fen: null, moves: [] }, "readfen", { text });
  }

  /**
   * @param {Pick<Line, "variant" | "size" | "rows">} board
   * @param {{turn: Side, pieces: Piece[]}} position
   * @returns {Promise<string>}
   */
  writeFen(board, position) {
    return this.#askAbout({ ...board, fen: null, moves: [] }, "writefen", position);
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
      const { level, depth, skill, seed, milliseconds } = search;
      const options = { Level: level, LevelDepth: depth, Skill: skill, Seed: seed, OwnBook: true };
      await process.ask([...searchOptions(options), positionCommand(line)]);
      const expected = { lastWord: "bestmove", milliseconds };
      return (await process.think(`go movetime ${milliseconds}`, expected, signal)).split(" ")[0];
    });
  }

  /**
   * What the book and the databases say of a position.
   * @param {Line} line
   * @returns {Promise<Knowledge>}
   */
  knowledge(line) {
    return this.#run(async (process) => {
      await this.#setRules(process, line);
      const probe = parse("probe", await process.ask([positionCommand(line), "probe"]));
      try {
        return { probe, book: (await process.ask(["book"]))[0].split(" ").slice(1) };
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        return { probe, book: [] };
      }
    });
  }

  /**
   * Searches until `signal` aborts. It gives way to any other request, and then starts again.
   * @param {Line} line
   * @param {{lines: number, onInfo: (info: Info) => void}} wanted
   * @param {AbortSignal} signal
   */
  async analyse(line, { lines, onInfo }, signal) {
    /** @param {string} text */
    const report = (text) => signal.aborted || onInfo(parseInfo(text));
    while (!signal.aborted) {
      const turn = new AbortController();
      const stop = AbortSignal.any([signal, turn.signal]);
      const searched = this.#run(async (process) => {
        stop.throwIfAborted();
        await this.#setRules(process, line);
        await process.ask([...searchOptions({ MultiPV: lines }), positionCommand(line)]);
        const expected = { lastWord: "bestmove", milliseconds: Infinity, onInfo: report };
        await process.think("go infinite", expected, stop);
      });
      this.#analysisTurn = turn;
      try {
        return await searched;
      } catch (error) {
        if (!stop.aborted) throw error;
      }
    }
  }

  /**
   * @param {Tree} tree
   * @param {(share: number) => void} onProgress
   * @param {AbortSignal} signal
   * @returns {Promise<Review & {tree: Tree}>}
   */
  review(tree, onProgress, signal) {
    /** @param {string} line */
    const onInfo = (line) => {
      const [done, total] = line.split(" ").slice(2).map(Number);
      if (total > 0) onProgress(done / total);
    };
    return this.#run(async (process) => {
      await process.ask(searchOptions({ Threads: REVIEW_THREADS }));
      const expected = { lastWord: "review", milliseconds: Infinity, onInfo };
      return JSON.parse(await process.think(jsonCommand("review", { tree }), expected, signal));
    });
  }

  /**
   * @param {string} name  A command whose answer does not depend on the position.
   * @param {object} [argument]
   */
  #ask(name, argument) {
    const command = argument ? jsonCommand(name, argument) : name;
    return this.#run(async (process) => parse(name, await process.ask([command])));
  }

  /**
   * @param {Line} line
   * @param {string} name
   * @param {object} argument
   */
  #askAbout(line, name, argument) {
    return this.#run(async (process) => {
      await this.#setRules(process, line);
      return parse(name, await process.ask([positionCommand(line), jsonCommand(name, argument)]));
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
    this.#analysisTurn.abort();
    const answer = this.#queue.then(() => this.#withRetries(request));
    this.#queue = answer.catch(() => {});
    return answer;
  }

  /**
   * @template T
   * @param {(process: EngineProcess) => Promise<T>} request
   * @returns {Promise<T>}
   */
  async #withRetries(request) {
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
 * @param {string[]} lines
 */
function parse(name, lines) {
  return JSON.parse(answerTo(name, lines));
}
