import { ZSTDDecoder } from 'zstddec'
import type { Bytes, Engine } from './messages.ts'

// Gzip is the only format that all browsers decompress, but it would make the download a fifth larger than Zstandard.
const decoder = new ZSTDDecoder()
const decoderReady = decoder.init()
const decode = (packed: Bytes) => decoder.decode(packed) as Bytes

export type Unpacked = Awaited<ReturnType<typeof unpack>>

export async function unpack({ wasm, files, snapshot }: Engine, changedSnapshot?: Bytes) {
  await decoderReady
  // Decoding a small part first warms the decoder up for the large WebAssembly.
  // The snapshot is decoded while that compiles.
  const installation = decode(files)
  const compiling = wasm instanceof Uint8Array ? WebAssembly.compile(decode(wasm)) : Promise.resolve(wasm)
  return { files: installation, snapshot: changedSnapshot ?? decode(snapshot), wasm: await compiling }
}
