import { createHash, randomUUID } from 'node:crypto'
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'

export interface DownloadOptions {
  baseUrl: string
  cacheDir: string
  timeoutMs: number
}

/** The file did not arrive. A file that arrives with the wrong hash throws a plain Error instead. */
export class Unreachable extends Error {}

export const sha256 = (content: string | Uint8Array) => createHash('sha256').update(content).digest('hex')

/** Downloads each path and checks its SHA-256. Returns the texts by path, and uses cached files whose hash matches. */
export async function download(hashes: Record<string, string>, options: DownloadOptions): Promise<Map<string, string>> {
  const results = await Promise.allSettled(
    Object.entries(hashes).map(async ([path, hash]) => [path, await verifiedText(path, hash, options)] as const),
  )
  const errors = results.flatMap((result) => (result.status === 'rejected' ? [result.reason as Error] : []))
  // A dropped connection for one file must not hide that another was altered.
  const mostSerious = errors.find((error) => !(error instanceof Unreachable)) ?? errors[0]
  if (mostSerious) throw mostSerious
  return new Map(results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : [])))
}

async function verifiedText(path: string, hash: string, options: DownloadOptions): Promise<string> {
  const cachePath = join(options.cacheDir, path)
  const cached = await readFile(cachePath).catch(() => undefined)
  if (cached && sha256(cached) === hash) return cached.toString()

  const url = `${options.baseUrl.replace(/\/$/, '')}/${path}`
  const bytes = await fetchBytes(url, options.timeoutMs)
  if (sha256(bytes) !== hash) {
    throw new Error(
      `${url} has the SHA-256 ${sha256(bytes)}, not the pinned ${hash}. ` +
        'A proxy or a Wi-Fi login page may have answered instead. DATASET=sample needs no download.',
    )
  }
  await mkdir(dirname(cachePath), { recursive: true })
  // Renaming is atomic, so a build that runs at the same time never reads half a file.
  const temporary = `${cachePath}.${randomUUID()}`
  await writeFile(temporary, bytes)
  await rename(temporary, cachePath)
  return bytes.toString()
}

async function fetchBytes(url: string, timeoutMs: number): Promise<Buffer> {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(timeoutMs) })
    const bytes = Buffer.from(await response.arrayBuffer())
    if (!response.ok) throw new Error(`HTTP ${response.status}`)
    return bytes
  } catch (cause) {
    throw new Unreachable(`${new URL(url).host}: ${describe(cause as Error, timeoutMs)}`, { cause })
  }
}

function describe(error: Error, timeoutMs: number): string {
  if (error.name === 'TimeoutError') return `no answer in ${timeoutMs / 1000} s`
  // The message of a network error is only "fetch failed".
  return (error.cause as NodeJS.ErrnoException | undefined)?.code ?? error.message
}
