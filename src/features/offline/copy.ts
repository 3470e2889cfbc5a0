// Each build has its own cache. index.html is stored only in a complete one, so a visit never starts from a partial
// copy.
import { WrongContentError, fetchVerified } from './download.ts'
import { cacheName, FORMAT, MANIFEST, PAGE, type Manifest, type SiteFile } from './manifest.ts'
import { startServiceWorker } from './start-service-worker.ts'

/** Enough to hide each request's latency. HTTP/1.1 allows six, so two stay free for the view that is opened next. */
const DOWNLOADS_AT_ONCE = 4

export type CopyFailure = 'network' | 'wrong-content' | 'storage' | 'refused'

type OnProgress = (saved: number, total: number) => void

/** Caches the missing files of the `latest` build. Returns the build that now works offline, and any failure. */
export async function keepCopy(
  site: URL,
  latest: Manifest | undefined,
  onProgress: OnProgress,
): Promise<{ stored?: string; failure?: CopyFailure }> {
  let failure: CopyFailure | undefined
  try {
    await startServiceWorker(site)
    await findCompleteBuild(site)
  } catch (error) {
    return { failure: failureOf(error) }
  }
  try {
    if (!latest) failure = 'network'
    // This code can't read a manifest in another format. Let the next visit load that build, which caches itself.
    else if (latest.format !== FORMAT) await deletePages(site)
    else {
      await dropUnused(site, latest.build)
      await copy(site, latest, onProgress)
    }
  } catch (error) {
    failure = failureOf(error)
    // If the new build doesn't fit, drop the cached page, or visits would load the old build for ever.
    if (failure === 'storage') await deletePages(site)
  }
  return { stored: await findCompleteBuild(site), failure }
}

function failureOf(error: unknown): CopyFailure {
  if (error instanceof WrongContentError) return 'wrong-content'
  const { name } = error as Error
  if (name === 'QuotaExceededError') return 'storage'
  return ['TypeError', 'AbortError'].includes(name) ? 'network' : 'refused'
}

async function copy(site: URL, manifest: Manifest, onProgress: OnProgress) {
  const name = cacheName(site, manifest.build)
  const cache = await caches.open(name)
  const missing = await missingFrom(cache, site, manifest)
  const total = sizeOf(manifest.files)
  let saved = total - sizeOf(missing)

  await cache.put(new URL(MANIFEST, site), Response.json(manifest))
  async function store(file: SiteFile) {
    onProgress(saved, total)
    await cache.put(new URL(file.path, site), await fetchVerified(site, file, manifest.build))
    saved += file.bytes
  }
  await inParallel(
    missing.filter(({ path }) => path !== PAGE),
    store,
  )
  await inParallel(
    missing.filter(({ path }) => path === PAGE),
    store,
  )
  await deletePages(site, name)
}

/** After a failure, starts no more files, and rejects once those under way have ended. */
async function inParallel(files: SiteFile[], store: (file: SiteFile) => Promise<void>) {
  const waiting = [...files]
  const errors: unknown[] = []
  async function work() {
    for (let file; errors.length === 0 && (file = waiting.shift());)
      await store(file).catch((error: unknown) => errors.push(error))
  }
  await Promise.all(Array.from({ length: DOWNLOADS_AT_ONCE }, work))
  if (errors.length > 0) throw errors[0]
}

/** Finds the newest build that is fully cached. It checks each file, since a browser may evict them at any time. */
async function findCompleteBuild(site: URL) {
  for (const { cache } of await copies(site)) {
    const manifest = (await (await cache.match(new URL(MANIFEST, site)))?.json()) as Manifest | undefined
    if (manifest?.format === FORMAT && (await missingFrom(cache, site, manifest)).length === 0) return manifest.build
    await cache.delete(new URL(PAGE, site))
  }
  return undefined
}

async function missingFrom(cache: Cache, site: URL, { files }: Manifest) {
  const present = new Set((await cache.keys()).map(({ url }) => url))
  return files.filter(({ path }) => !present.has(new URL(path, site).href))
}

async function deletePages(site: URL, except?: string) {
  for (const { name, cache } of await copies(site)) if (name !== except) await cache.delete(new URL(PAGE, site))
}

/**
 * Deletes the caches that nothing needs. Each open tab holds a lock named after its build's cache, which keeps that
 * one.
 */
async function dropUnused(site: URL, latest: string) {
  const { held = [] } = await navigator.locks.query()
  const needed = [cacheName(site, latest), ...held.map(({ name }) => name)]
  for (const { name, cache } of await copies(site))
    if (!needed.includes(name) && !(await cache.match(new URL(PAGE, site)))) await caches.delete(name)
}

/** Newest first. */
async function copies(site: URL) {
  const names = (await caches.keys()).filter((name) => name.startsWith(cacheName(site))).reverse()
  return Promise.all(names.map(async (name) => ({ name, cache: await caches.open(name) })))
}

const sizeOf = (files: Manifest['files']) => files.reduce((sum, { bytes }) => sum + bytes, 0)
