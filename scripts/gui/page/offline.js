/** @file Keeps a site from scripts/web for use offline, and moves to its new versions. */

import { setText } from "./dom.js";
import { isOneFile } from "./engine/files.js";
import { notice } from "./notices.js";
import { sleep } from "./time.js";

/** How long to wait for a new version to take over. It declines while another tab is open. */
const HANDOVER_MS = 2000;
const RETRY_MS = 20_000;

/** Browsers have these only over HTTPS and on this machine. The page still plays without. */
const workers = isOneFile ? undefined : navigator.serviceWorker;

/** @param {string} text */
const showReadiness = (text) => setText("offline-status", text);

/** @param {ServiceWorker | null | undefined} worker  Waits until it is in use, or has failed. */
async function installation(worker) {
  while (worker && !["activated", "redundant"].includes(worker.state)) {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
}

/** @param {ServiceWorkerContainer} container */
async function install(container) {
  while (!(await container.getRegistration())?.active) {
    showReadiness("Saving the page for use offline…");
    const registration = await container.register("service-worker.js").catch(() => null);
    await installation(registration?.installing ?? registration?.waiting);
    if (registration?.active) break;
    showReadiness("Not ready for use offline yet. The page will try again.");
    const online = new Promise((resolve) => addEventListener("online", resolve, { once: true }));
    await Promise.race([online, sleep(RETRY_MS)]);
  }
  showReadiness("Ready for use offline.");
}

/** @param {ServiceWorkerRegistration} registration */
function watchForUpdates(registration) {
  const offer = () => {
    if (!registration.waiting) return;
    const run = () => registration.waiting?.postMessage("take over now");
    notice("update", "A new version is ready. Your games are kept.", { label: "Update", run });
  };
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  registration.onupdatefound = watch;
  watch();
  offer();
  // An installed page may stay open for weeks.
  const look = () => document.hidden || registration.update().catch(() => {});
  document.addEventListener("visibilitychange", look);
  look();
}

/** To be awaited before the page fetches more, since a busy old version does not hand over. */
export async function switchToWaitingVersion() {
  if (!workers) return;
  let controlled = Boolean(workers.controller);
  workers.oncontrollerchange = () => {
    if (controlled) location.reload();
    controlled = true;
  };
  const waiting = controlled && (await workers.ready).waiting;
  if (!waiting) return;
  waiting.postMessage("take over");
  await sleep(HANDOVER_MS);
}

/** To be called once the engine has arrived, so that the two do not share a slow connection. */
export async function keepOffline() {
  if (isOneFile) return showReadiness("This file needs no connection.");
  if (!workers) return showReadiness("This site cannot be used offline, which needs HTTPS.");
  try {
    await install(workers);
  } catch {
    return showReadiness("This browser does not keep the page for use offline.");
  }
  watchForUpdates(await workers.ready);
}
