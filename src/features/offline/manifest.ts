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

/**
 * Includes the site's path, since other deployments may share the origin. A path has no spaces, so names are
 * unambiguous.
 */
export const cacheName = (site: URL, build = '') => `mcp-playground ${site.pathname} ${build}`

/** Fetches the deployed manifest. Undefined if the site is unreachable, or a Wi-Fi sign-in page answers instead. */
export async function fetchManifest(site: URL): Promise<Manifest | undefined> {
  try {
    const response = await fetch(new URL(MANIFEST, site), { cache: 'no-cache', signal: AbortSignal.timeout(10_000) })
    const manifest = (await response.json()) as Manifest
    return typeof manifest.build === 'string' ? manifest : undefined
  } catch {
    return undefined
  }
}
