// The service worker. It stores one whole deployment, and serves it without asking the network.

// scripts/stamp fills in these two.
const VERSION = "";
/** @type {string[]} */
const FILES = [];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const FOLDER = `app-${VERSION}`;
// Sites under one host share their caches.
const PREFIX = `attrition ${worker.registration.scope} `;
const CACHE = PREFIX + VERSION;

async function store() {
  const cache = await caches.open(CACHE);
  // A file in the folder never changes, so the browser's copy will do. Others must be fresh.
  await cache.addAll(FILES.map((file) => new Request(file, { cache: file.includes(FOLDER) ? "default" : "reload" })));
  const page = await (await cache.match("./"))?.text();
  if (!page?.includes(FOLDER)) throw new Error("The host is between two deployments.");
  await worker.skipWaiting();
}

async function takeOver() {
  // The deployment before this one stays, for pages that are still open on it.
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
  for (const page of await worker.clients.matchAll()) page.postMessage(FOLDER);
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/index\.html$/, "");
  const stored = (await caches.match(address, { cacheName: CACHE })) ?? (await caches.match(address));
  return stored ?? fetch(request);
}

worker.addEventListener("install", (event) => {
  const discard = async (/** @type {unknown} */ error) => {
    await caches.delete(CACHE);
    throw error;
  };
  event.waitUntil(store().catch(discard));
});
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
