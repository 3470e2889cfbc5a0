// Serves requests from the caches that the page fills (copy.ts). It stores nothing itself, so it can't cache a sign-in
// page.
import { ISOLATED_FRAME } from '../../host/tab/files.ts'
import { isolatedFrame } from '../../host/tab/isolated-frame.ts'
import { cacheName, PAGE } from './manifest.ts'

/** The files outside `assets/`, filled in by the build. */
declare const ROOT_FILES: string[]

// TypeScript's library for workers can't be loaded beside the DOM's.
interface WorkerEvent {
  request: Request
  respondWith(response: Response | Promise<Response>): void
  waitUntil(work: Promise<void>): void
}
declare const self: {
  registration: ServiceWorkerRegistration
  clients: { claim(): Promise<void> }
  skipWaiting(): Promise<void>
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void
}

const site = new URL(self.registration.scope)
/** On localhost the network goes first: it is fast, and the same port may serve a new build or another project. */
const LOCAL = ['localhost', '127.0.0.1', '[::1]'].includes(site.hostname)

// The worker is the same for every build, so it can safely take over open tabs.
self.addEventListener('install', (event) => event.waitUntil(self.skipWaiting()))
self.addEventListener('message', (event) => event.waitUntil(self.clients.claim()))

self.addEventListener('fetch', (event) => {
  const { request } = event
  if (request.method !== 'GET' || !request.url.startsWith(site.href)) return
  const url = new URL(request.url)
  const path = url.pathname.slice(site.pathname.length) || PAGE
  // A navigation may have a query string. Any other request with one is meant to bypass the cache.
  if (url.search && request.mode !== 'navigate') return

  if (path === ISOLATED_FRAME) event.respondWith(isolatedFrame())
  else if (path.startsWith('assets/')) event.respondWith(cacheFirst(path, request))
  else if (ROOT_FILES.includes(path)) event.respondWith((LOCAL ? networkFirst : cacheFirst)(path, request))
})

async function cacheFirst(path: string, request: Request) {
  return (await stored(path).catch(() => undefined)) ?? fetch(request)
}

function networkFirst(path: string, request: Request) {
  return fetch(request).catch(async () => (await stored(path)) ?? Response.error())
}

/** Looks in older builds too, for the tabs that still run them. */
async function stored(path: string) {
  const names = (await caches.keys()).filter((name) => name.startsWith(cacheName(site)))
  for (const name of names.reverse()) {
    const response = await caches.match(new URL(path, site), { cacheName: name })
    if (response) return response
  }
  return undefined
}
