/** @file Speaks to the WebAssembly engine in a worker, in a browser or in Node. web/worker.js is its other end. */

/** @import { Transport } from "./transport.js" */

/**
 * A worker that is searching reads no messages. So each search gets a ticket that the worker keeps
 * looking at, and revoking the ticket stops it.
 * @typedef {{issue: () => unknown, revoke: (ticket: any) => void}} Tickets
 *
 * @typedef {object} WorkerLike
 * @property {(message: unknown) => void} postMessage
 * @property {() => unknown} terminate
 * @property {((event: any) => unknown) | null} onmessage
 * @property {((event: any) => unknown) | null} onerror
 *
 * @typedef {object} Platform  Where a worker and its files come from.
 * @property {() => Promise<{worker: WorkerLike, wasm: WebAssembly.Module}>} start
 * @property {Tickets} tickets
 * @property {string[]} fetchedVariants  Those whose networks are not built in.
 * @property {(variant: string, stopped: AbortSignal) => Promise<ArrayBuffer | null>} weightsOf
 * @property {Map<string, Blob>} books  By variant. It may grow.
 * @property {Map<string, Blob>} endgames  By the file's name. It may grow.
 * @property {() => void} [onVariant]
 */

/** A search that reads its ticket stops in a twentieth of this. */
const STOP_MS = 400;

/**
 * In a browser, shared memory would need special headers. So a ticket is the address of an empty blob.
 * @type {Tickets}
 */
export const blobTickets = {
  issue: () => URL.createObjectURL(new Blob()),
  revoke: (ticket) => URL.revokeObjectURL(ticket),
};

/**
 * @param {Platform} platform
 * @returns {Transport}
 */
export function workerLink(platform) {
  const { tickets, fetchedVariants } = platform;
  // Chromium lets no worker read a ticket in a page that was opened from a file, and WebKit may let
  // it read one that was revoked. There a search is stopped by ending its worker.
  let ticketsWork = true;
  /** @type {unknown} One that is never revoked, to try reading. */
  let sample;

  return (listener) => {
    /** @type {unknown} */
    let ticket = null;
    let search = new AbortController();
    let closed = false;
    const given = { books: 0, endgames: 0 };
    const stop = () => {
      if (ticket) tickets.revoke(ticket);
      search.abort();
    };
    /** @param {"books" | "endgames"} kind */
    const newFiles = (kind) => {
      const files = [...platform[kind]].slice(given[kind]);
      given[kind] += files.length;
      return files;
    };
    /** @param {unknown} cause */
    const fail = (cause) => closed || listener.onClose(`The engine cannot run here (${cause}).`);
    const started = platform.start().then(({ worker, wasm }) => {
      /** @param {string} variant */
      const sendWeights = async (variant) =>
        worker.postMessage({ weights: await platform.weightsOf(variant, search.signal) });
      worker.onmessage = ({ data }) => {
        if (closed) return;
        if (typeof data === "string") listener.onLine(data);
        else if (data.readsNoTickets) ticketsWork = false;
        else if (data.failure) fail(data.failure);
        else sendWeights(data.wants).catch((error) => fail(error.message));
      };
      worker.onerror = ({ message }) => fail(message);
      sample ??= tickets.issue();
      worker.postMessage({ wasm, sample, fetchedVariants });
      return worker;
    });
    const running = started.catch((error) => void fail(error.message));
    return {
      send(line) {
        const searches = /^(go|review|solve)\b/.test(line);
        if (line === "stop" || searches) stop();
        if (searches) [ticket, search] = [tickets.issue(), new AbortController()];
        if (line.startsWith("setoption name Variant ")) platform.onVariant?.();
        const files = { endgames: newFiles("endgames"), books: newFiles("books") };
        const message = { line, ticket: searches ? ticket : null, ...files };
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
  };
}
