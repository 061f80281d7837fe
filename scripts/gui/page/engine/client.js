/** @file The one client of the engine, for the page and the package. It does not use the document. */

/** @import { Transport } from "./transport.js" */
/** @import { Commands, Entry, Info, Knowledge, Line, Position, Review, Search } from "./types.js" */
/** @import { Explored, Shelf, Side, Solution, SolveRequest, Solving, Tree } from "./types.js" */

import { sleep } from "../time.js";
import {
  FULL_SKILL,
  inPieces,
  jsonCommand,
  lineOf,
  option,
  PIECE_LENGTH,
  parseInfo,
  positionCommand,
  searchOptions,
} from "./commands.js";
import {
  answerTo,
  ENDED_TO_STOP,
  EngineLost,
  EngineProcess,
  ifRefused,
  Refusal,
} from "./process.js";
import { Stream } from "./stream.js";

/**
 * @typedef {object} Host  What the client needs of its surroundings.
 * @property {(line: Line) => Promise<void>} awaitBook  Called before a request that uses the book.
 * @property {(why: string) => void} [onDown]  With this, a request waits for ever for an engine
 *   that will not start. Without it, the request fails.
 * @property {() => void} [onAnswer]
 * @property {() => void} [onReplaced]  The engine has died, and another is taking its place.
 */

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

/** @type {Search} */
const USUAL_SEARCH = { level: "master", depth: 0, skill: FULL_SKILL, seed: 0, milliseconds: 1000 };

const never = () => new AbortController().signal;

/**
 * Requests run in turn, and each carries its whole position, so one that is cut short by the
 * engine's death is simply put to a new engine. One that the engine refuses throws a Refusal.
 */
export class Engine {
  #transport;
  #host;
  #isClosed = false;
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
  /** Aborted by the next analysis, or else the two would give way to each other for ever. */
  #analysis = new AbortController();

  /**
   * @param {Transport} transport
   * @param {Host} host
   */
  constructor(transport, host) {
    this.#transport = transport;
    this.#host = host;
  }

  /** Ends the engine. A running analysis ends too, and other requests fail. */
  close() {
    this.#isClosed = true;
    this.#analysis.abort();
    this.#process?.end();
  }

  variants() {
    return this.ask("variants");
  }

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
   * The pieces, the legal moves, the FEN and any result.
   * @param {Position} position
   * @param {Side | null} resigned
   */
  state(position = {}, resigned = null) {
    return this.ask("state", { resigned }, lineOf(position));
  }

  /** @param {Position} position */
  async legalMoves(position = {}) {
    return (await this.state(position)).moves.map(({ text }) => text);
  }

  /**
   * Yields the games of a text, good and bad, as they are read.
   * @param {string} text
   * @param {{variant?: string | null, onSkipped?: (places: number) => void}} options
   * @returns {AsyncGenerator<Entry[], void>}
   */
  async *readPdnPieces(text, { variant = null, onSkipped } = {}) {
    /** @param {string} part */
    const lineEnds = (part) => part.split("\n").length - 1;
    const whole = text.replace(/\r\n?/g, "\n");
    for (let [at, lines, rest] = [0, 0, ""]; at < whole.length; ) {
      // A piece may not end between the two halves of a character.
      const end =
        at + PIECE_LENGTH + Number(Number(whole.codePointAt(at + PIECE_LENGTH - 1)) > 0xffff);
      const piece = rest + whole.slice(at, end);
      const request = { text: piece, partial: end < whole.length, variant };
      const answer = await this.ask("games", request).catch(
        ifRefused((why) => {
          throw new Refusal(lines > 0 ? `reading stopped at line ${lines + 1}: ${why}` : why);
        }),
      );
      onSkipped?.(answer.skipped.length);
      yield answer.games.map((game) => ({ ...game, line: lines + game.line }));
      [at, lines, rest] = [end, lines + lineEnds(piece) - lineEnds(answer.rest), answer.rest];
    }
  }

  /**
   * Every game of a text, with its variations. A bad one throws a Refusal that names its line.
   * @param {string} text
   * @param {{variant?: string}} options
   */
  async readPdn(text, options = {}) {
    const trees = [];
    for await (const games of this.readPdnPieces(text, options)) {
      for (const { pdn, line, error } of games) {
        if (pdn === null) throw new Refusal(`line ${line}: ${error}`);
        trees.push(await this.ask("tree", { text: pdn }));
      }
    }
    return trees;
  }

  /** @param {Partial<Tree> & Pick<Tree, "moves">} tree */
  writePdn(tree) {
    return this.ask("treepdn", tree);
  }

  /**
   * Null if there is no legal move.
   * @param {Position} position
   * @param {Partial<Search>} search
   * @param {AbortSignal} signal  Stops the search, whose promise is then rejected.
   */
  async bestMove(position = {}, search = {}, signal = never()) {
    const line = lineOf(position);
    const { level, depth, skill, seed, milliseconds } = { ...USUAL_SEARCH, ...search };
    if (level === "master" && skill === FULL_SKILL) await this.#host.awaitBook(line);
    return this.#run(async (process) => {
      signal.throwIfAborted();
      await this.#setRules(process, line);
      const options = { Level: level, LevelDepth: depth, Skill: skill, Seed: seed, OwnBook: true };
      await process.ask([...searchOptions(options), positionCommand(line)]);
      const expected = { lastWord: "bestmove", milliseconds };
      const answer = await process.think(
        `go movetime ${Math.ceil(milliseconds)}`,
        expected,
        signal,
      );
      return answer === "(none)" ? null : answer.split(" ")[0];
    });
  }

  /**
   * What the book and the databases say of a position.
   * @param {Line} line
   * @returns {Promise<Knowledge>}
   */
  async knowledge(line) {
    await this.#host.awaitBook(line);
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
    await this.#host.awaitBook(line);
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
   * Yields each line of each depth. The search ends at its limit, when `signal` aborts, when the
   * loop is left, or when another analysis begins.
   * @param {Position} position
   * @param {{lines?: number, depth?: number, milliseconds?: number, signal?: AbortSignal}} options
   * @returns {AsyncGenerator<Info, void>}
   */
  async *analyse(position = {}, { lines = 1, depth, milliseconds, signal = never() } = {}) {
    this.#analysis.abort();
    const ending = new AbortController();
    this.#analysis = ending;
    const timer =
      milliseconds === undefined ? undefined : setTimeout(() => ending.abort(), milliseconds);
    const stopped = AbortSignal.any([signal, ending.signal]);
    /** @type {Stream<Info>} */
    const stream = new Stream();
    const go = depth === undefined ? "go infinite" : `go depth ${depth}`;
    stream.endWith(
      this.#search(lineOf(position), { lines, go }, (info) => stream.add(info), stopped),
    );
    try {
      for await (const info of stream) {
        if (signal.aborted) return;
        yield info;
      }
    } finally {
      clearTimeout(timer);
      ending.abort();
    }
  }

  /**
   * It gives way to any other request, and then starts again without repeating a depth.
   * @param {Line} line
   * @param {{lines: number, go: string}} wanted
   * @param {(info: Info) => void} onInfo
   * @param {AbortSignal} signal
   */
  async #search(line, { lines, go }, onInfo, signal) {
    let reached = -1;
    while (!signal.aborted) {
      const turn = new AbortController();
      const stop = AbortSignal.any([signal, turn.signal]);
      let isDeeper = false;
      /** @param {string} text */
      const report = (text) => {
        const info = parseInfo(text);
        // A search that is stopped reports its last depth again, with all of its lines.
        if (!(info.rank > 1)) isDeeper = info.depth > reached;
        if (signal.aborted || !isDeeper) return;
        reached = info.depth;
        onInfo(info);
      };
      const searched = this.#run(async (process) => {
        stop.throwIfAborted();
        await this.#setRules(process, line);
        await process.ask([...searchOptions({ MultiPV: lines }), positionCommand(line)]);
        await process.think(
          go,
          { lastWord: "bestmove", milliseconds: Infinity, onInfo: report },
          stop,
        );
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
  async #setRules(process, { variant, rules, size, rows }) {
    // The old size and rows go first, as they may not suit the new variant.
    const commands = [
      option("StartRows", 0),
      option("BoardSize", 0),
      option("Variant", variant),
      option("Rules", rules || "none"),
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
          if (!(error instanceof EngineLost) || this.#isClosed) throw error;
          if (error.message === ENDED_TO_STOP) continue;
          const down = failures >= QUICK_RETRIES;
          if (down && !this.#host.onDown) throw error;
          if (down) this.#host.onDown?.(error.message);
          await sleep(down ? SLOW_RETRY_MS : QUICK_RETRY_MS);
        }
      }
    });
    this.#queue = answer.catch(() => {}).then(() => this.#host.onAnswer?.());
    return answer;
  }

  #liveProcess() {
    if (this.#isClosed) throw new EngineLost("The engine was closed.");
    if (this.#process && !this.#process.lost) return this.#process;
    const process = new EngineProcess(this.#transport, () => {
      if (!process.hasAnswered || process.lost?.message === ENDED_TO_STOP || this.#isClosed) return;
      this.#host.onReplaced?.();
      // If this fails too, the next request will say so.
      this.#run((next) => next.ask([])).catch(() => {});
    });
    this.#process = process;
    this.#rules = "";
    this.#shelves.clear();
    return process;
  }
}
