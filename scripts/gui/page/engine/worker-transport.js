/** @file The engine compiled to WebAssembly, in a worker. Only a page from scripts/web has it. */

import { fetchedBooks } from "./books.js";
import { fetchedEndgames } from "./endgames.js";
import { engineFiles } from "./files.js";
import { fetchedVariants, weightsOf, withdrawWeightsNotice } from "./weights.js";
import { blobTickets, workerLink } from "./worker-link.js";

/** @type {Promise<{script: string, wasm: WebAssembly.Module}> | undefined} */
let prepared;

/** Every worker shares the compiled engine, so another starts in a moment. */
async function prepare() {
  const [script, engine] = await engineFiles();
  const wasm = await WebAssembly.compile(await engine.arrayBuffer());
  return { script: URL.createObjectURL(script), wasm };
}

async function start() {
  prepared ??= prepare();
  const { script, wasm } = await prepared;
  return { worker: new Worker(script), wasm };
}

export const workerTransport = workerLink({
  start,
  tickets: blobTickets,
  fetchedVariants,
  weightsOf,
  books: fetchedBooks,
  endgames: fetchedEndgames,
  onVariant: withdrawWeightsNotice,
});
