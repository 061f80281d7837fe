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
 * that goes unchecked.
 * @param {string} path
 */
function download(path) {
  const integrity = path.endsWith(".html") ? "" : RELEASE.files[path];
  return new Request(path === "index.html" ? "./" : path, { cache: "no-cache", integrity });
}

async function install() {
  // Weights wait until they are wanted, unless an earlier version had them.
  const paths = [];
  for (const path of Object.keys(RELEASE.files)) {
    if (!path.startsWith("weights/") || (await caches.match(path))) paths.push(path);
  }
  await (await caches.open(CACHE)).addAll(paths.map(download));
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(FAMILY) && name !== CACHE) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @param {string} path */
async function serve(path) {
  const cache = await caches.open(CACHE);
  const request = download(path);
  const kept = await cache.match(request, { ignoreVary: true });
  // A browser refuses a page that was redirected on its way into the cache.
  if (kept) return new Response(kept.body, { headers: kept.headers });
  const response = await fetch(request);
  if (response.ok) await cache.put(request, response.clone());
  return response;
}

/** Another open tab would go on with a mixture of both versions. */
async function takeOverIfAlone() {
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true, type: "window" });
  const ours = tabs.filter(({ url }) => url.startsWith(worker.registration.scope));
  if (ours.length <= 1) await worker.skipWaiting();
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => event.waitUntil(takeOverIfAlone()));
worker.addEventListener("fetch", (event) => {
  const { scope } = worker.registration;
  const address = event.request.url.split(/[?#]/)[0];
  const path = address.slice(scope.length) || "index.html";
  if (address.startsWith(scope) && Object.hasOwn(RELEASE.files, path)) {
    event.respondWith(serve(path));
  }
});
