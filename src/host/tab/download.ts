import { MODEL_FOLDER, type RemoteFile } from './files.ts'

const STALLED_MS = 30_000

/** One request for the bytes from `from` on. It has no overall time limit, but fails when nothing comes for STALLED_MS. */
async function* request(address: URL, name: string, from: number, signal: AbortSignal) {
  const ended = new AbortController()
  function unlessStalled<T>(work: Promise<T>, failure: string) {
    const timer = setTimeout(() => ended.abort(), STALLED_MS)
    return work
      .catch(() => Promise.reject(new Error(`${failure}. Check the connection, then try again.`)))
      .finally(() => clearTimeout(timer))
  }
  try {
    const response = await unlessStalled(
      fetch(address, {
        // The HTTP cache would keep a second copy, which Remove could not reach.
        cache: 'no-store',
        headers: from > 0 ? { Range: `bytes=${from}-` } : {},
        signal: AbortSignal.any([signal, ended.signal]),
      }),
      `Could not reach ${address.host} for ${name}`,
    )
    if (!response.ok || !response.body) throw new Error(`${address.host} did not send ${name} (${response.status}).`)
    const reader = response.body.getReader()
    // A host that ignores Range sends the file from its start.
    let toSkip = response.status === 206 ? 0 : from
    for (;;) {
      const { done, value } = await unlessStalled(reader.read(), `The download of ${name} broke off`)
      if (done) break
      if (value.length > toSkip) yield value.subarray(toSkip)
      toSkip = Math.max(0, toSkip - value.length)
    }
    if (toSkip > 0) throw new Error(`${address.host} sent something else for ${name}, such as a sign-in page.`)
  } finally {
    ended.abort()
  }
}

/** The file's bytes from `from` on. After a break it asks for the rest, for as long as each request brings more. */
export async function* download(site: string, { name, url, bytes }: RemoteFile, from: number, signal: AbortSignal) {
  const address = new URL(url, new URL(MODEL_FOLDER, site))
  for (let at = from; at < bytes; from = at) {
    try {
      for await (const chunk of request(address, name, from, signal)) {
        at += chunk.length
        yield chunk
      }
      return
    } catch (error) {
      if (at === from) throw error
    }
  }
}
