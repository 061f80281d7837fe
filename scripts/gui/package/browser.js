/** @file The package in a browser. Its exports are also the types of both platforms. */

import { blobTickets } from "../page/engine/worker-link.js";
import { startOn } from "./index.js";

export { Engine } from "../page/engine/client.js";
export { EngineLost, Refusal } from "../page/engine/process.js";

/**
 * @typedef {import("../page/engine/types.js").Position} Position
 * @typedef {import("../page/engine/types.js").State} State
 * @typedef {import("../page/engine/types.js").Move} Move
 * @typedef {import("../page/engine/types.js").Info} Info
 * @typedef {import("../page/engine/types.js").Tree} Tree
 * @typedef {import("../page/engine/types.js").Variant} Variant
 */

/**
 * Starts an engine in a worker of its own.
 * @param {{files?: string | URL}} [options]  The address of the package's folder `dist`, with its
 *   last slash, if a bundler has moved this script away from it. Node needs none.
 */
export function startEngine({ files = import.meta.url } = {}) {
  const address = (/** @type {string} */ path) => new URL(path, new URL(files, location.href));
  /** @param {string} path */
  const read = async (path) => {
    const response = await fetch(address(path));
    if (!response.ok) throw new Error(`${address(path)} did not arrive (${response.status})`);
    return response.blob();
  };
  // A worker's script must be of the page's own origin, and the files may be on another.
  return read("worker.js").then((script) => {
    const own = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    return startOn(() => new Worker(own), blobTickets, read);
  });
}
