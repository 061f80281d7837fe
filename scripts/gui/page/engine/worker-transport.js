/** @file The engine compiled to WebAssembly, in a worker. Only a page from scripts/web has it. */

/** @import { Transport } from "./transport.js" */

import { fetchedBooks } from "./books.js";
import { fetchedEndgames } from "./endgames.js";
import { engineFiles } from "./files.js";
import { fetchedVariants, weightsOf, withdrawWeightsNotice } from "./weights.js";

/** A search that reads its ticket stops in a twentieth of this. */
const STOP_MS = 400;

/**
 * Chromium lets no worker read a ticket in a page that was opened from a file, and WebKit may let
 * it read one that was revoked. There a search is stopped by ending its worker.
 */
let ticketsWork = true;

const newTicket = () => URL.createObjectURL(new Blob());

/** @type {Promise<{script: string, wasm: WebAssembly.Module, sample: string}> | undefined} */
let prepared;

/** Every worker shares the compiled engine, so another starts in a moment. */
async function prepare() {
  const [script, engine] = await engineFiles();
  const wasm = await WebAssembly.compile(await engine.arrayBuffer());
  return { script: URL.createObjectURL(script), wasm, sample: newTicket() };
}

async function startWorker() {
  prepared ??= prepare();
  const { script, wasm, sample } = await prepared;
  const worker = new Worker(script);
  worker.postMessage({ wasm, sample, fetchedVariants });
  return worker;
}

/**
 * A worker that is searching reads no messages, and shared memory would need special headers. So
 * each search gets a ticket, the address of an empty blob, which the worker keeps trying to read.
 * Revoking the ticket stops it.
 * @type {Transport}
 */
export function workerTransport(listener) {
  let ticket = "";
  let search = new AbortController();
  let closed = false;
  let [endgamesGiven, booksGiven] = [0, 0];
  const stop = () => {
    URL.revokeObjectURL(ticket);
    search.abort();
  };
  /** @param {unknown} cause */
  const fail = (cause) => closed || listener.onClose(`The engine cannot run here (${cause}).`);
  const started = startWorker().then((worker) => {
    worker.onmessage = async ({ data }) => {
      if (closed) return;
      if (typeof data === "string") listener.onLine(data);
      else if (data.readsNoTickets) ticketsWork = false;
      else if (data.failure) fail(data.failure);
      else worker.postMessage({ weights: await weightsOf(data.wants, search.signal) });
    };
    worker.onerror = ({ message }) => fail(message);
    return worker;
  });
  const running = started.catch((error) => void fail(error.message));
  return {
    send(line) {
      const searches = /^(go|review|solve)\b/.test(line);
      if (line === "stop" || searches) stop();
      if (searches) [ticket, search] = [newTicket(), new AbortController()];
      if (line.startsWith("setoption name Variant ")) withdrawWeightsNotice();
      const endgames = [...fetchedEndgames].slice(endgamesGiven);
      const books = [...fetchedBooks].slice(booksGiven);
      [endgamesGiven, booksGiven] = [fetchedEndgames.size, fetchedBooks.size];
      const message = { line, ticket: searches ? ticket : null, endgames, books };
      running.then((worker) => worker?.postMessage(message));
    },
    stopsWithin: () => (ticketsWork ? STOP_MS : 0),
    close() {
      closed = true;
      ticketsWork &&= !search.signal.aborted;
      stop();
      running.then((worker) => worker?.terminate());
    },
  };
}
