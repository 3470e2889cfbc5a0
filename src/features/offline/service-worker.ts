// Answers from the copies that the page makes (copy.ts). It stores nothing, so it can't store a sign-in page.
import { cacheName, PAGE } from './manifest.ts'

/** The files outside `assets/`, filled in by the build. */
declare const ROOT_FILES: string[]

// TypeScript's library for workers can't be loaded beside the DOM's.
interface WorkerEvent {
  request: Request
  respondWith(response: Promise<Response>): void
  waitUntil(work: Promise<void>): void
}
declare const self: {
  registration: ServiceWorkerRegistration
  clients: { claim(): Promise<void> }
  skipWaiting(): Promise<void>
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void
}

const site = new URL(self.registration.scope)
/** Here the host is never slow, and the same port may serve a new build, or another project, at any moment. */
const LOCAL = ['localhost', '127.0.0.1', '[::1]'].includes(site.hostname)

// It serves every build alike, so taking over an open tab changes nothing for that tab.
self.addEventListener('install', (event) => event.waitUntil(self.skipWaiting()))
self.addEventListener('message', (event) => event.waitUntil(self.clients.claim()))

self.addEventListener('fetch', (event) => {
  const { request } = event
  if (request.method !== 'GET' || !request.url.startsWith(site.href)) return
  const url = new URL(request.url)
  const path = url.pathname.slice(site.pathname.length) || PAGE
  // A link may carry a query. On any other request, one asks for the host's own file.
  if (url.search && request.mode !== 'navigate') return

  if (path.startsWith('assets/')) event.respondWith(copyFirst(path, request))
  else if (ROOT_FILES.includes(path)) event.respondWith((LOCAL ? hostFirst : copyFirst)(path, request))
})

async function copyFirst(path: string, request: Request) {
  return (await stored(path).catch(() => undefined)) ?? fetch(request)
}

function hostFirst(path: string, request: Request) {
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
