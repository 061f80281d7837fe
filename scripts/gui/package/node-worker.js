/** @file Makes a Node thread look enough like a browser's worker to run worker.js. */

import { parentPort } from "node:worker_threads";

const scope = Object.assign(globalThis, {
  self: globalThis,
  location: { href: import.meta.url },
  postMessage: (/** @type {unknown} */ message) => parentPort?.postMessage(message),
  onmessage: (/** @type {unknown} */ _event) => {},
});
await import(new URL("worker.js", import.meta.url).href);
parentPort?.on("message", (data) => scope.onmessage({ data }));
