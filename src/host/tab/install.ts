import { sha256 } from '@noble/hashes/sha2.js'
import { bytesToHex } from '@noble/hashes/utils.js'
import { checkWeights, MODEL_FOLDER, type Kept, type Offer, type RemoteFile } from './files.ts'
import { openFile, type FileName } from './storage.ts'

const STALLED_MS = 30_000
const PROGRESS_MS = 100

type Bytes = ReadableStream<Uint8Array<ArrayBuffer>>
type Expected = Pick<RemoteFile, 'name' | 'bytes'> & { sha256?: string }

const megabytes = (bytes: number) => `${Math.ceil(bytes / 1e6)} MB`
const storageFull = (bytes: number) =>
  new Error(`This browser’s storage is too full: the model needs ${megabytes(bytes)}. Free some space, then try again.`)
const wrongFile = (name: string) =>
  new Error(`${name} failed its check, so it was not kept. It is damaged, or is another file, such as a sign-in page.`)
const brokenOff = (name: string) =>
  new Error(`The download of ${name} broke off, so it was not kept. Check the connection, then try again.`)

/** Has no overall time limit, but gives up when nothing arrives for STALLED_MS. */
async function download(site: string, { name, url }: RemoteFile, signal: AbortSignal): Promise<Bytes> {
  const address = new URL(url, new URL(MODEL_FOLDER, site))
  const stalled = new AbortController()
  function unlessStalled<T>(work: Promise<T>, failure: Error) {
    const timer = setTimeout(() => stalled.abort(), STALLED_MS)
    return work.catch(() => Promise.reject(failure)).finally(() => clearTimeout(timer))
  }
  const response = await unlessStalled(
    // The HTTP cache would keep a second copy, which Remove could not reach.
    fetch(address, { cache: 'no-store', signal: AbortSignal.any([signal, stalled.signal]) }),
    new Error(`Could not reach ${address.host} for ${name}. Check the connection, then try again.`),
  )
  if (!response.ok || !response.body) throw new Error(`${address.host} did not send ${name} (${response.status}).`)
  const reader = response.body.getReader()
  const failure = brokenOff(name)
  return new ReadableStream({
    async pull(stream) {
      const { done, value } = await unlessStalled(reader.read(), failure)
      if (done) stream.close()
      else stream.enqueue(value)
    },
    cancel: () => reader.cancel(),
  })
}

/** Passes the bytes on, and fails if they are not the expected ones. */
function verify(expected: Expected, onBytes: (count: number) => void) {
  const hash = expected.sha256 ? sha256.create() : undefined
  let received = 0
  return new TransformStream<Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>>({
    transform(chunk, stream) {
      received += chunk.length
      if (received > expected.bytes) throw wrongFile(expected.name)
      hash?.update(chunk)
      onBytes(chunk.length)
      stream.enqueue(chunk)
    },
    flush() {
      if (hash && bytesToHex(hash.digest()) !== expected.sha256) throw wrongFile(expected.name)
    },
  })
}

/** Stores the engine and the weights, which come from `file` if there is one. The caller cleans up after a failure. */
export async function install(
  { site, offer, file }: { site: string; offer: Offer; file?: File },
  onProgress: (share: number) => void,
  signal: AbortSignal,
): Promise<Kept> {
  if (file) await checkWeights(file, file.name)
  // A file that has the offered model's name must be that model. Any other has no hash to be checked against.
  const isOffered = !file || file.name.toLowerCase() === offer.weights.name.toLowerCase()
  const weights: Expected = isOffered ? offer.weights : { name: file.name, bytes: file.size }
  const total = offer.library.bytes + offer.wasm.bytes + weights.bytes
  const { quota = Infinity, usage = 0 } = await navigator.storage.estimate()
  if (quota - usage < total) throw storageFull(total)

  let [saved, reportedAt] = [0, -Infinity]
  function count(bytes: number) {
    saved += bytes
    if (performance.now() - reportedAt < PROGRESS_MS) return
    reportedAt = performance.now()
    onProgress(saved / total)
  }
  async function save(name: FileName, bytes: Bytes) {
    await bytes.pipeTo(await (await openFile(site, name, true)).createWritable(), { signal })
  }
  const checked = (bytes: Bytes, expected: Expected) => bytes.pipeThrough(verify(expected, count))

  const kept: Kept = { format: 1, name: weights.name, bytes: total }
  try {
    await save('library.js', checked(await download(site, offer.library, signal), offer.library))
    await save('engine.wasm', checked(await download(site, offer.wasm, signal), offer.wasm))
    await save('weights.gguf', checked(file?.stream() ?? (await download(site, offer.weights, signal)), weights))
    await save('kept.json', new Blob([JSON.stringify(kept)]).stream())
  } catch (error) {
    throw (error as Error).name === 'QuotaExceededError' ? storageFull(total) : error
  }
  return kept
}
