// The service worker, which keeps the site's files so that it opens without a network.
// The build puts BUILT above this.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** Other sites on the host share the list of caches. */
const PREFIX = `tilewise ${worker.registration.scope} `;
const CACHE = PREFIX + BUILT.version;

async function install() {
  const cache = await caches.open(CACHE);
  // The browser's own cache may hold an older version. Some hosts redirect index.html to its folder.
  const addresses = BUILT.files.map((file) => (file === "index.html" ? "./" : file));
  await cache.addAll(addresses.map((address) => new Request(address, { cache: "no-cache" })));
  await worker.skipWaiting();
}

async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/index\.html$/, "");
  return (await caches.match(address, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
