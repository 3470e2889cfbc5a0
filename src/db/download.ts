import type { Engine } from './messages.ts'

/** Where each part of the engine is, gzipped, and its size once unpacked. */
export type Assets = Record<keyof Engine, { url: string; gzippedBytes: number; bytes: number }>

type Bytes = Uint8Array<ArrayBuffer>

const NOT_THE_FILE = 'the host sent something else, such as a sign-in page'

export async function downloadEngine(
  assets: Assets,
  onProgress: (received: number, total: number) => void,
): Promise<Engine> {
  const total = Object.values(assets).reduce((sum, asset) => sum + asset.gzippedBytes, 0)
  const abandon = new AbortController()
  let received = 0
  let shownPercent = 0

  async function open({ url, gzippedBytes, bytes }: Assets[keyof Engine]): Promise<Response> {
    const response = await fetch(url, { signal: abandon.signal })
    if (!response.ok) throw new Error(`the host answered ${response.status}`)
    if (response.headers.get('content-type')?.includes('text/html')) throw new Error(NOT_THE_FILE)

    let unpacked = 0
    const meter = new TransformStream<Bytes, Bytes>({
      transform(chunk, output) {
        output.enqueue(chunk)
        unpacked += chunk.length
        received += (chunk.length * gzippedBytes) / bytes
        const percent = Math.floor((100 * received) / total)
        if (percent > shownPercent && !abandon.signal.aborted) onProgress(Math.min(total, Math.round(received)), total)
        shownPercent = percent
      },
      flush() {
        if (unpacked !== bytes) throw new Error(NOT_THE_FILE)
      },
    })
    const body = (await gunzip(response.body!)).pipeThrough(meter)
    return new Response(body, { headers: { 'content-type': 'application/wasm' } })
  }
  const read = async (response: Response) => new Uint8Array(await response.arrayBuffer())

  onProgress(0, total)
  try {
    const [wasm, files, snapshot] = await Promise.all([
      WebAssembly.compileStreaming(open(assets.wasm)),
      open(assets.files).then(read),
      open(assets.snapshot).then(read),
    ])
    return { wasm, files, snapshot }
  } catch (cause) {
    abandon.abort()
    const reason = cause instanceof Error && cause.name === 'Error' ? cause.message : 'it broke off, or arrived damaged'
    throw new Error(`Postgres could not be downloaded: ${reason}. Check your connection, then try again.`, { cause })
  }
}

/** A host that labels the file with Content-Encoding has made the browser unpack it already. */
async function gunzip(body: ReadableStream<Bytes>): Promise<ReadableStream<Bytes>> {
  const [probe, whole] = body.tee()
  const reader = probe.getReader()
  const { value } = await reader.read()
  reader.cancel().catch(() => {})
  return value?.[0] === 0x1f ? whole.pipeThrough(new DecompressionStream('gzip')) : whole
}
