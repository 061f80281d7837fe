/** @file What the package is on every platform. */

/** @import { Tickets, WorkerLike } from "../page/engine/worker-link.js" */

import { Engine } from "../page/engine/client.js";
import { workerLink } from "../page/engine/worker-link.js";

/**
 * Starts an engine, and waits until it answers.
 * @param {() => WorkerLike} newWorker
 * @param {Tickets} tickets
 * @param {(path: string) => Promise<Blob>} read  One of the package's files.
 */
export async function startOn(newWorker, tickets, read) {
  const bytesOf = async (/** @type {string} */ path) => (await read(path)).arrayBuffer();
  const wasm = await WebAssembly.compile(await bytesOf("engine.wasm"));
  /** @type {{weights: string[], books: string[]}} */
  const variants = JSON.parse(await (await read("files.json")).text());
  /** @type {Map<string, Blob>} */
  const books = new Map();
  const transport = workerLink({
    start: async () => ({ worker: newWorker(), wasm }),
    tickets,
    fetchedVariants: variants.weights,
    weightsOf: (variant) => bytesOf(`weights/${variant}.weights`),
    books,
    endgames: new Map(),
  });
  /** @param {{variant: string}} line */
  const awaitBook = async ({ variant }) => {
    if (variants.books.includes(variant) && !books.has(variant)) {
      books.set(variant, await read(`books/${variant}.book`));
    }
  };
  const engine = new Engine(transport, { awaitBook });
  await engine.variants();
  return engine;
}
