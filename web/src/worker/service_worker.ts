// Keeps a copy of the site, so that it works offline. tools/build.ts fills in the constants.
declare const self: ServiceWorkerGlobalScope;
declare const SITE_FILES: string[];
declare const SITE_HASH: string;

// Several copies of the site may share one origin.
const prefix = `lob ${self.registration.scope} `;
const name = prefix + SITE_HASH;

async function install(): Promise<void> {
  const cache = await caches.open(name);
  await cache.addAll(SITE_FILES.map((file) => new Request(file, { cache: "no-cache" })));
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  for (const old of await caches.keys()) if (old.startsWith(prefix) && old !== name) await caches.delete(old);
  await self.clients.claim();
}

async function answer(request: Request): Promise<Response> {
  const url = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  const kept = await caches.match(url, { cacheName: name });
  // A host may have redirected, and a browser takes no redirected response for a page.
  return kept?.redirected ? new Response(kept.body, kept) : (kept ?? fetch(request));
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

export {};
