// The service worker, which keeps the site's files so that it opens without a network.
// Each version has a folder and a cache of its own, so a tab can never get a file of another version.
// The build puts BUILT above this.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** Other sites on the host share the list of caches. A tab holds a lock with the name of its version's cache. */
const PREFIX = `tilewise ${worker.registration.scope}`;
const CACHE = `${PREFIX}${BUILT.version}/`;

/** Fetches all the files if any is missing, as after a browser has cleared the cache. It stores all or none. */
async function fill() {
  const cache = await caches.open(CACHE);
  if ((await cache.keys()).length > BUILT.files.length) return;
  // The browser's own cache may hold an older page. Some hosts redirect index.html to its folder.
  await cache.addAll([new Request("./", { cache: "no-cache" }), ...BUILT.files]);
}

/** The files for reading images are kept only once a tab has used one, which it says in a message. */
async function keepScanner() {
  const cache = await caches.open(CACHE);
  if (!(await cache.match(BUILT.forImages[0]))) await cache.addAll(BUILT.forImages);
}

/** Deletes the caches of other versions that no open tab uses. */
async function prune() {
  const { held = [] } = await navigator.locks.query();
  const isOurs = (/** @type {string} */ name) => name.startsWith(PREFIX) && /^ ?\w+\/?$/.test(name.slice(PREFIX.length));
  const unused = (await caches.keys()).filter((name) => isOurs(name) && name !== CACHE && !held.some((lock) => lock.name === name));
  // One of them may belong to a newer version that is being installed.
  if (!worker.registration.installing && !worker.registration.waiting) await Promise.all(unused.map((name) => caches.delete(name)));
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/index\.html$/, "");
  const cacheName = request.mode === "navigate" ? CACHE : undefined;
  return (await caches.match(address, { cacheName, ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(fill().then(() => worker.skipWaiting())));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => event.waitUntil(keepScanner()));
worker.addEventListener("fetch", (event) => {
  event.respondWith(answer(event.request));
  if (event.request.mode === "navigate") event.waitUntil(Promise.allSettled([fill(), prune()]));
});
