/** @import { Transport } from "./transport.js" */

const ERROR_PREFIX = "info string error: ";

/** How long an answer may be overdue before the engine counts as hung. */
const HANG_TIMEOUT_MS = 30_000;

/** The longest line that the engine reads. Commands are ASCII, so this counts bytes too. */
const LONGEST_COMMAND = 1 << 20;

/** The engine understood a request and refused it. */
export class Refusal extends Error {}

/**
 * A handler for `catch` that takes a refusal's message, and passes any other error on.
 * @template T
 * @param {(why: string) => T} handle
 */
export const ifRefused = (handle) => (/** @type {unknown} */ error) => {
  if (error instanceof Refusal) return handle(error.message);
  throw error;
};

/** The engine has gone, and took the request with it. */
export class EngineLost extends Error {}

/** The message of a loss that is no fault: it was the quickest way to stop a search. */
export const ENDED_TO_STOP = "The engine was ended to stop it.";

/**
 * @typedef {object} Expected
 * @property {string} lastWord  The first word of the line that ends the answer.
 * @property {number} milliseconds  How long the answer should take; may be Infinity.
 * @property {(line: string) => void} [onInfo]  Hears of progress.
 */

/** One running engine, asked one thing at a time. */
export class EngineProcess {
  /** @type {EngineLost | null} */
  lost = null;
  hasAnswered = false;

  #connection;
  #onLost;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #watchdog;
  /** @type {{onLine: (line: string) => void, fail: (error: Error) => void} | null} */
  #request = null;

  /**
   * @param {Transport} transport
   * @param {() => void} onLost
   */
  constructor(transport, onLost) {
    this.#onLost = onLost;
    this.#connection = transport({
      onLine: (line) => {
        this.hasAnswered = true;
        this.#request?.onLine(line);
      },
      onClose: (reason) => this.#lose(reason),
    });
  }

  /**
   * Sends commands, and gathers what the engine says in answer.
   * @param {string[]} commands
   * @param {number} milliseconds  How long the answer may take.
   */
  ask(commands, milliseconds = 0) {
    // `fen` marks the end, as it keeps its place in the queue. `isready` may overtake.
    return this.#exchange([...commands, "fen"], { lastWord: "fen", milliseconds });
  }

  /**
   * Runs a command that `signal` can stop, and gives the rest of its last line. A stopped one is
   * still read to its end, so that its answer can never be taken for that of the next.
   * @param {string} command
   * @param {Expected} expected
   * @param {AbortSignal} signal
   */
  async think(command, expected, signal) {
    signal.throwIfAborted();
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let ending;
    const stop = () => {
      if (this.lost) return;
      this.#connection.send("stop");
      this.#setDeadline(0);
      const patience = this.#connection.stopsWithin();
      if (patience < Infinity) ending = setTimeout(() => this.#lose(ENDED_TO_STOP), patience);
    };
    signal.addEventListener("abort", stop);
    try {
      const lines = await this.#exchange([command], expected);
      signal.throwIfAborted();
      return answerTo(expected.lastWord, lines);
    } finally {
      clearTimeout(ending);
      signal.removeEventListener("abort", stop);
    }
  }

  end() {
    if (!this.lost) this.#lose("The engine was closed.");
  }

  /** @param {number} milliseconds */
  #setDeadline(milliseconds) {
    clearTimeout(this.#watchdog);
    if (milliseconds === Infinity) return;
    const hung = () => this.#lose("The engine stopped answering.");
    this.#watchdog = setTimeout(hung, milliseconds + HANG_TIMEOUT_MS);
  }

  /**
   * @param {string[]} commands
   * @param {Expected} expected
   * @returns {Promise<string[]>}
   */
  async #exchange(commands, { lastWord, milliseconds, onInfo }) {
    if (this.lost) throw this.lost;
    if (commands.some((command) => command.length > LONGEST_COMMAND)) {
      throw new Refusal("a game of more than 1 MB cannot be handled here");
    }
    this.#setDeadline(milliseconds);
    /** @type {string[]} */
    const lines = [];
    try {
      await new Promise((resolve, fail) => {
        /** @param {string} line */
        const onLine = (line) => {
          if (line.startsWith("info ") && !line.startsWith("info string ")) onInfo?.(line);
          else lines.push(line);
          if (line.split(" ", 1)[0] === lastWord) resolve(null);
        };
        this.#request = { onLine, fail };
        for (const command of commands) this.#connection.send(command);
      });
    } finally {
      this.#setDeadline(Infinity);
      this.#request = null;
    }
    const error = lines.find((line) => line.startsWith(ERROR_PREFIX));
    if (error) throw new Refusal(error.slice(ERROR_PREFIX.length));
    return lines;
  }

  /** @param {string} reason */
  #lose(reason) {
    this.lost = new EngineLost(reason);
    this.#connection.close();
    this.#request?.fail(this.lost);
    this.#onLost();
  }
}

/**
 * The rest of the line that begins with `word`.
 * @param {string} word
 * @param {string[]} lines
 */
export function answerTo(word, lines) {
  const line = lines.find((candidate) => candidate.startsWith(`${word} `));
  if (!line) throw new Refusal(`the engine gave no answer to '${word}'`);
  return line.slice(word.length + 1);
}
