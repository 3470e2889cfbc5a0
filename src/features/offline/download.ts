import { PAGE, type SiteFile } from './manifest.ts'

const STALLED_MS = 30_000

export class WrongContentError extends Error {}

/** Gets a file from the first source with the right content: Cache Storage, the HTTP cache, then the network. */
export async function fetchVerified(site: URL, file: SiteFile, build: string): Promise<Response> {
  const url = new URL(file.path, site)
  const sources = [
    () => caches.match(url),
    () => download(url.href, 'force-cache'),
    // Bypass all caches, since one may hold an older file or a Wi-Fi sign-in page.
    () => download(`${url.href}?${build}`, 'reload'),
  ]
  for (const source of sources) {
    const response = await source()
    if (!response?.ok) continue
    const body = await response.arrayBuffer()
    // Some web servers inject markup into HTML, so the page is checked by its build id instead of its hash.
    const right = file.path === PAGE ? new TextDecoder().decode(body).includes(build) : await matches(body, file)
    // Keep only Content-Type: a `Vary` header or a redirect would stop the cached response from being used.
    if (right) return new Response(body, { headers: { 'Content-Type': response.headers.get('Content-Type') ?? '' } })
  }
  throw new WrongContentError(file.path)
}

async function matches(body: ArrayBuffer, { sha256 }: SiteFile) {
  return btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest('SHA-256', body)))) === sha256
}

/** Downloads with no overall time limit, but aborts when no data arrives for STALLED_MS. */
async function download(url: string, cache: RequestCache) {
  const stalled = new AbortController()
  const watch = () => setTimeout(() => stalled.abort(), STALLED_MS)
  let timer = watch()
  try {
    const response = await fetch(url, { cache, priority: 'low', signal: stalled.signal })
    const reader = response.body?.getReader()
    const chunks: BlobPart[] = []
    for (let chunk; (chunk = (await reader?.read())?.value);) {
      chunks.push(chunk)
      clearTimeout(timer)
      timer = watch()
    }
    return new Response(new Blob(chunks), response)
  } finally {
    clearTimeout(timer)
  }
}
