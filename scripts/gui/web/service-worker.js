/**
 * @file Serves one whole version of the page from a cache. scripts/web puts `RELEASE` in front of
 * this text, so any change to a file makes a new worker, with a cache of its own.
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** A site may hold several copies of the page, and other caches too. */
const FAMILY = `crownhead ${worker.registration.scope} `;
const CACHE = FAMILY + RELEASE.version;

/**
 * Fails on a file from another version, as in the middle of an upload. Some hosts add to HTML, so
 * the page is known by the version that stands at its end, and not by its hash.
 * @param {string} path
 */
async function download(path) {
  const isPage = path === "index.html";
  const integrity = isPage ? "" : RELEASE.files[path];
  const response = await fetch(isPage ? "./" : path, { cache: "no-cache", integrity });
  const isOurs = !isPage || (await response.clone().text()).includes(RELEASE.version);
  if (!response.ok || !isOurs) throw new Error(`the site has the wrong ${path}`);
  return response;
}

/** @param {string} path */
async function serve(path) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(path, { ignoreVary: true });
  const response = kept ?? (await download(path));
  // A full disk must not keep the file from the page.
  if (!kept) await cache.put(path, response.clone()).catch(() => {});
  // A browser refuses a page that was redirected on its way here.
  return new Response(response.body, { headers: response.headers });
}

/** Each file is kept as it arrives, so an attempt that is cut short helps the next. */
async function install() {
  const cache = await caches.open(CACHE);
  for (const path of Object.keys(RELEASE.files)) {
    // Weights, books and databases wait until they are wanted, unless an earlier version had them.
    const wanted = !/^(weights|books|endgames)\//.test(path) || (await caches.match(path));
    if (wanted && !(await cache.match(path))) await cache.put(path, await download(path));
  }
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(FAMILY) && name !== CACHE) await caches.delete(name);
  }
  await worker.clients.claim();
}

/**
 * Every open tab then reloads, so this waits for the last of them unless the user has asked.
 * @param {boolean} asked
 */
async function takeOver(asked) {
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true, type: "window" });
  const ours = tabs.filter(({ url }) => url.startsWith(worker.registration.scope));
  if (asked || ours.length <= 1) await worker.skipWaiting();
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) =>
  event.waitUntil(takeOver(event.data === "take over now")),
);
worker.addEventListener("fetch", (event) => {
  const { scope } = worker.registration;
  const address = event.request.url.split(/[?#]/)[0];
  const path = address.slice(scope.length) || "index.html";
  if (address.startsWith(scope) && Object.hasOwn(RELEASE.files, path)) {
    event.respondWith(serve(path));
  }
});
