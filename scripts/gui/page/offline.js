/** @file Keeps a page from scripts/web for use offline, and moves to a new version between visits. */

import { toast } from "./notices.js";
import { sleep } from "./time.js";

const UPDATE_NOTICE = "A new version is ready. Reload to use it; your game is kept.";
/** How long to wait for a new version to take over. It declines while another tab is open. */
const HANDOVER_MS = 2000;

/** @param {ServiceWorkerRegistration} registration */
function watchForUpdates(registration) {
  const announce = () => {
    const arriving = registration.installing;
    arriving?.addEventListener("statechange", () => {
      if (arriving.state === "installed") toast(UPDATE_NOTICE);
    });
  };
  registration.onupdatefound = announce;
  announce();
  // An installed page may stay open for weeks.
  const look = () => document.hidden || registration.update().catch(() => {});
  document.addEventListener("visibilitychange", look);
  look();
}

/** To be awaited before the page fetches more, since a busy old version does not hand over. */
export async function keepOffline() {
  // Browsers allow this only over HTTPS and on this machine. The page still plays without it.
  const workers = navigator.serviceWorker;
  if (!workers?.controller) {
    workers?.register("service-worker.js").catch(() => {});
    return;
  }
  workers.oncontrollerchange = () => location.reload();
  const registration = await workers.ready;
  if (registration.waiting) {
    registration.waiting.postMessage("take over");
    await sleep(HANDOVER_MS);
  }
  watchForUpdates(registration);
}
