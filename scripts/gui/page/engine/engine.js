/** @import { Commands, Info, Knowledge, Line, Review, Search, Side, Tree } from "./types.js" */
/** @import { Explored, Shelf, Solution, SolveRequest, Solving } from "./types.js" */

import { banner, toast } from "../notices.js";
import { sleep } from "../time.js";
import { awaitBook } from "./books.js";
import {
  FULL_SKILL,
  inPieces,
  jsonCommand,
  option,
  parseInfo,
  positionCommand,
  searchOptions,
} from "./commands.js";
import { standsAlone } from "./files.js";
import { answerTo, ENDED_TO_STOP, EngineLost, EngineProcess, ifRefused } from "./process.js";
import { bridgeTransport } from "./transport.js";
import { workerTransport } from "./worker-transport.js";

/** Failures in a row that are retried quickly, before the user is told that the engine is down. */
const QUICK_RETRIES = 2;
const QUICK_RETRY_MS = 150;
const SLOW_RETRY_MS = 2000;

/** A first probe may solve the small endings of Frisian, which takes a phone a while. */
const SOLVING_MS = 120_000;

/** The most that the bridge allows. */
const MOST_THREADS = 2;

/**
 * What to expect of a command that reports how much of it is done.
 * @param {string} lastWord
 * @param {(share: number) => void} onProgress
 */
function longWork(lastWord, onProgress) {
  /** @param {string} line */
  const onInfo = (line) => {
    const [done, total] = line.split(" ").slice(2).map(Number);
    if (total > 0) onProgress(done / total);
  };
  return { lastWord, milliseconds: Infinity, onInfo };
}

/**
 * The engine as the page sees it. Requests run in turn, and each carries its whole position, so
 * one that is cut short by the engine's death is simply put to a new engine.
 */
class Engine {
  /** @type {EngineProcess | null} */
  #process = null;
  /** The rules that the process is known to have. Setting them again would clear its hash table. */
  #rules = "";
  /** @type {Map<string, Shelf>} Those that the process is known to have. */
  #shelves = new Map();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** Aborted by the next request, so that a running analysis gives way to it. */
  #analysisTurn = new AbortController();

  /**
   * @template {keyof Commands} Name
   * @param {Name} name
   * @param {Parameters<Commands[Name]>[0]} [request]
   * @param {Line} [line]  For a command whose answer depends on the rules or the position.
   * @returns {Promise<ReturnType<Commands[Name]>>}
   */
  ask(name, request, line) {
    return this.#run(async (process) => {
      if (line) await this.#setRules(process, line);
      const command = request ? jsonCommand(name, request) : name;
      const lines = await process.ask(line ? [positionCommand(line), command] : [command]);
      return JSON.parse(answerTo(name, lines));
    });
  }

  /**
   * @param {Line} line
   * @param {Side | null} resigned
   */
  state(line, resigned = null) {
    return this.ask("state", { resigned }, line);
  }

  /**
   * @param {Line} line
   * @param {Search} search
   * @param {AbortSignal} signal  Stops the search, whose promise is then rejected.
   */
  async bestMove(line, search, signal) {
    if (search.level === "master" && search.skill === FULL_SKILL) await awaitBook(line);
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
  async knowledge(line) {
    await awaitBook(line);
    return this.#run(async (process) => {
      await this.#setRules(process, line);
      const lines = await process.ask([positionCommand(line), "probe", "endgames"], SOLVING_MS);
      const [probe, offer] = ["probe", "endgames"].map((word) => JSON.parse(answerTo(word, lines)));
      const [book] = await process.ask(["book"]).catch(ifRefused(() => ["book"]));
      return { probe, offer, book: book.split(" ").slice(1) };
    });
  }

  /** @param {Line} line */
  async bookScores(line) {
    await awaitBook(line);
    return this.ask("bookscores", undefined, line);
  }

  /**
   * @param {Line} line
   * @param {{limit: number, mirror: boolean}} request
   * @param {Shelf | null} shelf  Null for the engine's own database.
   * @returns {Promise<Explored>}
   */
  explore(line, request, shelf) {
    return this.#run(async (process) => {
      if (shelf) await this.#shelve(process, shelf);
      await this.#setRules(process, line);
      const command = jsonCommand("explore", { ...request, shelf: shelf?.name });
      return JSON.parse(answerTo("explore", await process.ask([positionCommand(line), command])));
    });
  }

  /**
   * @param {EngineProcess} process
   * @param {Shelf} shelf
   */
  async #shelve(process, shelf) {
    if (this.#shelves.get(shelf.name) === shelf) return;
    this.#shelves.delete(shelf.name);
    for (const { first, piece: games } of inPieces(shelf.games)) {
      await process.ask([jsonCommand("shelve", { shelf: shelf.name, clear: first === 0, games })]);
    }
    this.#shelves.set(shelf.name, shelf);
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
    return this.#run(async (process) => {
      await process.ask(searchOptions({ Threads: MOST_THREADS }));
      const expected = longWork("review", onProgress);
      return JSON.parse(await process.think(jsonCommand("review", { tree }), expected, signal));
    });
  }

  /**
   * Proves what it can of a position.
   * @param {Line} line
   * @param {SolveRequest} request
   * @param {(progress: Solving) => void} onProgress
   * @param {AbortSignal} signal
   * @returns {Promise<Solution>}
   */
  solve(line, request, onProgress, signal) {
    /** @param {string} text */
    const onInfo = (text) =>
      signal.aborted || onProgress(JSON.parse(answerTo("info solve", [text])));
    return this.#run(async (process) => {
      await this.#setRules(process, line);
      await process.ask([...searchOptions({ Threads: MOST_THREADS }), positionCommand(line)]);
      const expected = { lastWord: "solve", milliseconds: Infinity, onInfo };
      return JSON.parse(await process.think(jsonCommand("solve", request), expected, signal));
    });
  }

  /**
   * Builds the databases that `knowledge` has offered for a position.
   * @param {Line} line
   * @param {(share: number) => void} onProgress
   * @param {AbortSignal} signal
   */
  buildEndgames(line, onProgress, signal) {
    return this.#run(async (process) => {
      await this.#setRules(process, line);
      await process.ask([positionCommand(line)]);
      await process.think("addendgames", longWork("addendgames", onProgress), signal);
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
    const answer = this.#queue.then(async () => {
      for (let failures = 0; ; failures++) {
        try {
          return await request(this.#liveProcess());
        } catch (error) {
          if (!(error instanceof EngineLost)) throw error;
          if (error.message === ENDED_TO_STOP) continue;
          const down = failures >= QUICK_RETRIES;
          if (down) banner(`${error.message} Your game is safe; trying again…`);
          await sleep(down ? SLOW_RETRY_MS : QUICK_RETRY_MS);
        }
      }
    });
    this.#queue = answer.catch(() => {}).then(() => banner(""));
    return answer;
  }

  #liveProcess() {
    if (this.#process && !this.#process.lost) return this.#process;
    const process = new EngineProcess(standsAlone ? workerTransport : bridgeTransport, () => {
      if (!process.hasAnswered || process.lost?.message === ENDED_TO_STOP) return;
      toast("The engine stopped. A new one carries on from the same position.");
      this.#run((next) => next.ask([]));
    });
    this.#process = process;
    this.#rules = "";
    this.#shelves.clear();
    return process;
  }
}

export const engine = new Engine();

/** The one that holds the explorer's games. A worker that searches may be ended to stop it. */
export const librarian = standsAlone ? new Engine() : engine;
