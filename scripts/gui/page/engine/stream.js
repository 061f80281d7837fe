/**
 * Turns calls into an async iterable. It keeps what has not been read yet.
 * @template T
 */
export class Stream {
  /** @type {T[]} */
  #waiting = [];
  #wake = () => {};
  /** @type {Promise<unknown> | null} Set once nothing more will come. */
  #ended = null;

  /** @param {T} value */
  add(value) {
    this.#waiting.push(value);
    this.#wake();
  }

  /** @param {Promise<unknown>} work  Its failure is thrown to the reader, after the last value. */
  endWith(work) {
    const end = () => {
      this.#ended = work;
      this.#wake();
    };
    work.then(end, end);
  }

  #next() {
    return new Promise((resolve) => {
      this.#wake = () => resolve(null);
    });
  }

  async *[Symbol.asyncIterator]() {
    while (this.#waiting.length > 0 || !this.#ended) {
      if (this.#waiting.length > 0) yield* this.#waiting.splice(0);
      else await this.#next();
    }
    await this.#ended;
  }
}
