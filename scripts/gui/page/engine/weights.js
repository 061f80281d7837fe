/** @file The networks that the WebAssembly engine does not have built in. */

import { notice } from "../notices.js";
import { sleep } from "../time.js";
import { fetchFile, fileNames } from "./files.js";

/** How long the first search in a variant waits. Later ones take the network if it has come. */
const PATIENCE_MS = 8000;
/** A download that has stalled is begun again. */
const LONGEST_DOWNLOAD_MS = 120_000;

export const fetchedVariants = fileNames.flatMap((name) => name.match(/(\w+)\.weights/)?.[1] ?? []);

/** @type {Map<string, Promise<Blob | null>>} */
const downloads = new Map();
/** @type {Map<string, number>} */
const deadlines = new Map();

/** @param {string} variant */
async function download(variant) {
  try {
    const signal = AbortSignal.timeout(LONGEST_DOWNLOAD_MS);
    return await fetchFile(`weights/${variant}.weights`, { signal });
  } catch {
    downloads.delete(variant);
    return null;
  }
}

export const withdrawWeightsNotice = () => notice("weights", "");

/**
 * Tells the user if the search must do without.
 * @param {string} variant
 * @param {AbortSignal} stopped  The search is no longer wanted.
 */
export async function weightsOf(variant, stopped) {
  if (!downloads.has(variant)) downloads.set(variant, download(variant));
  const deadline = deadlines.get(variant) ?? Date.now() + PATIENCE_MS;
  deadlines.set(variant, deadline);
  const waited = sleep(deadline - Date.now(), stopped).catch(() => {});
  const file = await Promise.race([downloads.get(variant), waited]);
  const standIn = "so the engine is using a weaker, hand-written evaluation until it does";
  if (file) withdrawWeightsNotice();
  else if (!stopped.aborted) notice("weights", `This game's network has not arrived, ${standIn}.`);
  return file ? file.arrayBuffer() : null;
}
