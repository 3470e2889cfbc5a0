import { ZSTDDecoder } from 'zstddec'
import type { Bytes, Engine } from './messages.ts'

// Browsers can't be relied on to unpack more than gzip, which makes the download a fifth larger.
const decoder = new ZSTDDecoder()
const decoderReady = decoder.init()
const decode = (packed: Bytes) => decoder.decode(packed) as Bytes

export type Unpacked = Awaited<ReturnType<typeof unpack>>

export async function unpack({ wasm, files, snapshot }: Engine, changedSnapshot?: Bytes) {
  await decoderReady
  // The small parts go first: they get the decoder optimised in time for the large one.
  return {
    files: decode(files),
    snapshot: changedSnapshot ?? decode(snapshot),
    wasm: wasm instanceof Uint8Array ? await WebAssembly.compile(decode(wasm)) : wasm,
  }
}
