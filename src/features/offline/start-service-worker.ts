import { WORKER } from './manifest.ts'

const WORKER_START_MS = 30_000

export async function startServiceWorker(site: URL) {
  const { serviceWorker } = navigator
  const registration = await serviceWorker.register(new URL(WORKER, site))
  const deadline = Date.now() + WORKER_START_MS
  // Wait until the worker controls this tab, or requests would bypass the cache. A worker from a parent path may
  // control it at first.
  while (!registration.active || serviceWorker.controller !== registration.active) {
    if (Date.now() > deadline) throw new Error('The service worker did not start.')
    if (registration.active?.state === 'activated') registration.active.postMessage('claim')
    await new Promise((resolve) => setTimeout(resolve, 50))
  }
}
