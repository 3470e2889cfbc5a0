import { readdirSync, readFileSync, statSync } from 'node:fs'
import { extname, join, sep } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { gzipSync } from 'node:zlib'
import { listen } from '../../src/cli/site.ts'

export const LOOPBACK = { name: 'loopback', bitsPerSecond: Infinity, latencyMs: 0 }
export const VENUE = { name: '10 Mbit/s', bitsPerSecond: 10e6, latencyMs: 50 }

const CHUNK_BYTES = 16_384
const TEXT_TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.webmanifest': 'application/manifest+json',
  '.svg': 'image/svg+xml',
  '.txt': 'text/plain; charset=utf-8',
}
const BINARY_TYPES = { '.wasm': 'application/wasm', '.gz': 'application/gzip' }

/** Milliseconds since 1970, with fractions: the clock that this process and the page share. */
const now = () => performance.timeOrigin + performance.now()

/**
 * Serves a folder as a static host does, over one link that all connections share. Throttling and counting here,
 * and not in the browser, covers workers too.
 */
export async function staticHost(folder, { link = LOOPBACK, gzipEverything = false } = {}) {
  const files = readFiles(folder, gzipEverything)
  const sent: { at: number; bytes: number }[] = []
  let linkFreeAt = 0

  async function send(response, { headers, body }) {
    let due = now() + link.latencyMs
    if (link.latencyMs > 0) await sleep(link.latencyMs)
    response.writeHead(200, headers)
    for (let start = 0; start < body.length && !response.destroyed; start += CHUNK_BYTES) {
      const chunk = body.subarray(start, start + CHUNK_BYTES)
      // Booked from the schedule and not from the clock, so that a late timer doesn't slow the link.
      due = linkFreeAt = Math.max(due, linkFreeAt) + (chunk.length * 8_000) / link.bitsPerSecond
      if (due > now()) await sleep(due - now())
      sent.push({ at: now(), bytes: chunk.length })
      await new Promise((written) => response.write(chunk, written))
    }
    response.end()
  }

  const site = await listen(
    (request, response) => {
      const file = files.get(new URL(request.url!, site.url).pathname.slice(1) || 'index.html')
      if (file) void send(response, file)
      else response.writeHead(404).end()
    },
    { base: '/some/repo/' },
  )
  const bytesBetween = (from, to) => sent.reduce((sum, { at, bytes }) => sum + (at >= from && at <= to ? bytes : 0), 0)
  return { ...site, bytesBetween }
}

// Compressed ahead, so that no measure includes the host's own work.
function readFiles(folder, gzipEverything) {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' })
  return new Map(
    paths
      .filter((path) => statSync(join(folder, path)).isFile())
      .map((path) => [path.replaceAll(sep, '/'), readFile(join(folder, path), gzipEverything)]),
  )
}

function readFile(path, gzipEverything) {
  const textType = TEXT_TYPES[extname(path)]
  const gzip = textType || gzipEverything
  const body = gzip ? gzipSync(readFileSync(path)) : readFileSync(path)
  const headers = {
    'Content-Type': textType ?? BINARY_TYPES[extname(path)] ?? 'application/octet-stream',
    'Content-Length': body.length,
    'Cache-Control': 'max-age=600',
    ...(gzip && { 'Content-Encoding': 'gzip' }),
  }
  return { headers, body }
}
