export const MANIFEST = 'offline.json'
export const WORKER = 'service-worker.js'
export const PAGE = 'index.html'
export const FORMAT = 1

export interface SiteFile {
  path: string
  bytes: number
  sha256: string
}

/** Every file of one build. The page names its own build in `<meta name="build">`. */
export interface Manifest {
  format: typeof FORMAT
  build: string
  files: SiteFile[]
}

/** Caches and locks belong to the origin, which other deployments may share. No path holds a space. */
export const cacheName = (site: URL, build = '') => `mcp-playground ${site.pathname} ${build}`

/** What the host serves now. Nothing, if it is out of reach or a sign-in page answers for it. */
export async function fetchManifest(site: URL): Promise<Manifest | undefined> {
  try {
    const response = await fetch(new URL(MANIFEST, site), { cache: 'no-cache', signal: AbortSignal.timeout(10_000) })
    const manifest = (await response.json()) as Manifest
    return typeof manifest.build === 'string' ? manifest : undefined
  } catch {
    return undefined
  }
}
