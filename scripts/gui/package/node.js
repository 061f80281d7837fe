/** @file The package in Node. */

/** @import { Tickets, WorkerLike } from "../page/engine/worker-link.js" */

import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";
import { startOn } from "./index.js";

export { Engine } from "../page/engine/client.js";
export { EngineLost, Refusal } from "../page/engine/process.js";

/** @type {Tickets} */
const sharedTickets = {
  issue: () => new Int32Array(new SharedArrayBuffer(4)),
  revoke: (ticket) => Atomics.store(ticket, 0, 1),
};

function newWorker() {
  // The parent's flags, such as --input-type, may make no sense for a file.
  const thread = new Worker(new URL("node-worker.js", import.meta.url), { execArgv: [] });
  /** @type {WorkerLike} */
  const worker = {
    postMessage: (message) => thread.postMessage(message),
    terminate: () => thread.terminate(),
    onmessage: null,
    onerror: null,
  };
  thread.on("message", (data) => worker.onmessage?.({ data }));
  thread.on("error", (error) => worker.onerror?.(error));
  return worker;
}

/** @param {string} path */
const read = async (path) => new Blob([await readFile(new URL(path, import.meta.url))]);

export const startEngine = () => startOn(newWorker, sharedTickets, read);
