/** @import { Transport } from "./transport.js" */

const ERROR_PREFIX = "info string error: ";

/** How long an answer may be overdue before the engine counts as hung. */
const PATIENCE_MS = 30_000;

/** The engine understood a request and refused it. */
export class Refusal extends Error {}

/** The engine has gone, and took the request with it. */
export class EngineLost extends Error {}

/** One running engine, asked one thing at a time. */
export class EngineProcess {
  /** @type {EngineLost | null} */
  lost = null;
  hasAnswered = false;

  #connection;
  #onLost;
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
   */
  ask(commands) {
    // `fen` marks the end, as it keeps its place in the queue. `isready` may overtake.
    return this.#exchange([...commands, "fen"], "fen", 0);
  }

  /**
   * Searches the current position. An aborted search is still read to its end, so that its move
   * can never be taken for the answer to the next one.
   * @param {number} milliseconds
   * @param {AbortSignal} signal
   */
  async search(milliseconds, signal) {
    signal.throwIfAborted();
    const stop = () => this.#connection.send("stop");
    signal.addEventListener("abort", stop);
    try {
      const lines = await this.#exchange([`go movetime ${milliseconds}`], "bestmove", milliseconds);
      signal.throwIfAborted();
      return answerTo("bestmove", lines).split(" ")[0];
    } finally {
      signal.removeEventListener("abort", stop);
    }
  }

  /**
   * @param {string[]} commands
   * @param {string} lastWord  The first word of the line that ends the answer.
   * @param {number} milliseconds  How long the answer should take.
   * @returns {Promise<string[]>}
   */
  async #exchange(commands, lastWord, milliseconds) {
    if (this.lost) throw this.lost;
    const hung = () => this.#lose("The engine stopped answering.");
    const timer = setTimeout(hung, milliseconds + PATIENCE_MS);
    /** @type {string[]} */
    const lines = [];
    try {
      await new Promise((resolve, fail) => {
        /** @param {string} line */
        const onLine = (line) => {
          lines.push(line);
          if (line.split(" ", 1)[0] === lastWord) resolve(null);
        };
        this.#request = { onLine, fail };
        for (const command of commands) this.#connection.send(command);
      });
    } finally {
      clearTimeout(timer);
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
