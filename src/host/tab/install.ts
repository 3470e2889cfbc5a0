import { sha256 } from '@noble/hashes/sha2.js'
import { bytesToHex } from '@noble/hashes/utils.js'
import { download } from './download.ts'
import { checkWeights, type Kept, type Offer, type RemoteFile } from './files.ts'
import { downloadedBytes, openInPlace, readFile, writeFile, type FileName } from './storage.ts'

const PROGRESS_MS = 100

type Expected = Pick<RemoteFile, 'name' | 'bytes'> & { sha256?: string }

interface Part {
  name: FileName
  expected: Expected
  /** How many bytes of it are stored already. */
  from: number
  rest: AsyncIterable<Uint8Array>
}

const megabytes = (bytes: number) => `${Math.ceil(bytes / 1e6)} MB`
const storageFull = (bytes: number) =>
  new Error(`This browser’s storage is too full: the model needs ${megabytes(bytes)}. Free some space, then try again.`)

/** Adds the rest to what is stored, and empties the file unless the whole is the expected one. */
async function save(site: string, { name, expected, from, rest }: Part, onBytes: (count: number) => void) {
  const hash = expected.sha256 ? sha256.create() : undefined
  if (from > 0) for await (const chunk of (await readFile(site, name)).stream()) hash?.update(chunk)
  const file = await openInPlace(site, name)
  try {
    file.truncate(from)
    let at = from
    for await (const chunk of rest) {
      if (file.write(chunk, { at }) !== chunk.length) throw new DOMException('', 'QuotaExceededError')
      at += chunk.length
      if (at > expected.bytes) break
      hash?.update(chunk)
      onBytes(chunk.length)
    }
    if (at === expected.bytes && (!hash || bytesToHex(hash.digest()) === expected.sha256)) return
    file.truncate(0)
    throw new Error(
      `${expected.name} failed its check, so it was not kept. It is damaged, or is another file, such as a sign-in page.`,
    )
  } finally {
    file.close()
  }
}

/** Stores the engine and the weights. Those come from `file` if there is one, or else their download is resumed. */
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
  const downloaded = await downloadedBytes(site, offer.weights)
  const { quota = Infinity, usage = 0 } = await navigator.storage.estimate()
  if (quota - usage < total - downloaded) throw storageFull(total)

  let [saved, reportedAt] = [file ? 0 : downloaded, -Infinity]
  function count(bytes: number) {
    signal.throwIfAborted()
    saved += bytes
    if (performance.now() - reportedAt < PROGRESS_MS) return
    reportedAt = performance.now()
    onProgress(saved / total)
  }
  const fetchInto = (name: FileName, expected: RemoteFile, from = 0) =>
    save(site, { name, expected, from, rest: download(site, expected, from, signal) }, count)

  const kept: Kept = { format: 1, name: weights.name, bytes: total }
  try {
    await fetchInto('library.js', offer.library)
    await fetchInto('engine.wasm', offer.wasm)
    await writeFile(site, 'download.sha256', file ? '' : offer.weights.sha256)
    if (file) await save(site, { name: 'weights.gguf', expected: weights, from: 0, rest: file.stream() }, count)
    else await fetchInto('weights.gguf', offer.weights, downloaded)
    await writeFile(site, 'kept.json', JSON.stringify(kept))
  } catch (error) {
    throw (error as Error).name === 'QuotaExceededError' ? storageFull(total) : error
  }
  return kept
}
