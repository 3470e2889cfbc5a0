import { PAGE, type SiteFile } from './manifest.ts'

const STALLED_MS = 30_000

export class WrongContentError extends Error {}

/** Takes a file from the nearest place that has the right bytes. Postgres is in the browser's HTTP cache by now. */
export async function fetchVerified(site: URL, file: SiteFile, build: string): Promise<Response> {
  const url = new URL(file.path, site)
  const sources = [
    () => caches.match(url),
    () => download(url.href, 'force-cache'),
    // Past every cache on the way, one of which may hold an older file or a sign-in page.
    () => download(`${url.href}?${build}`, 'reload'),
  ]
  for (const source of sources) {
    const response = await source()
    if (!response?.ok) continue
    const body = await response.arrayBuffer()
    // Some hosts add to a page's HTML, so its hash says nothing.
    const right = file.path === PAGE ? new TextDecoder().decode(body).includes(build) : await matches(body, file)
    // Without the host's other headers: a `Vary` or a redirect would keep the copy from being used.
    if (right) return new Response(body, { headers: { 'Content-Type': response.headers.get('Content-Type') ?? '' } })
  }
  throw new WrongContentError(file.path)
}

async function matches(body: ArrayBuffer, { sha256 }: SiteFile) {
  return btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest('SHA-256', body)))) === sha256
}

/** A slow download may take as long as it needs. One that has stopped is given up. */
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
