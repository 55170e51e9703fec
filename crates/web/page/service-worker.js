// Keeps a copy of the whole site, so that it opens with no network. The build heads this script
// with BUILD: the site's files, and their hash.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Other copies of the site may be on the same host, each with a cache of its own. */
const PREFIX = `ayocpc ${worker.registration.scope} `;
const CACHE = PREFIX + BUILD.hash;

/** @returns {Promise<void>} */
async function copySite() {
  const cache = await caches.open(CACHE);
  // The page has just fetched most of these, so a server need only confirm that they are current.
  await cache.addAll(BUILD.files.map((file) => new Request(file, { cache: "no-cache" })));
  await worker.skipWaiting();
}

/** @returns {Promise<void>} */
async function takeOver() {
  const earlier = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(earlier.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {string} file
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function fromCopy(file, request) {
  const copy = await caches.match(file, { cacheName: CACHE });
  if (!copy) return fetch(request);
  // Some hosts redirect index.html to its folder, and a browser will not open a page so marked.
  return copy.redirected ? new Response(copy.body, copy) : copy;
}

worker.addEventListener("install", (event) => event.waitUntil(copySite()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  const { scope } = worker.registration;
  const address = event.request.url.replace(/[?#].*/, "");
  const file = address.slice(scope.length) || "index.html";
  if (address.startsWith(scope) && BUILD.files.includes(file)) {
    event.respondWith(fromCopy(file, event.request));
  }
});
