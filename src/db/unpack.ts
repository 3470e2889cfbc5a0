import { ZSTDDecoder } from 'zstddec'
import type { Bytes, Engine } from './messages.ts'

// Browsers can't be relied on to unpack more than gzip, which makes the download a fifth larger.
const decoder = new ZSTDDecoder()
const decoderReady = decoder.init()
const decode = (packed: Bytes) => decoder.decode(packed) as Bytes

export type Unpacked = Awaited<ReturnType<typeof unpack>>

export async function unpack({ wasm, files, snapshot }: Engine, changedSnapshot?: Bytes) {
  await decoderReady
  // A small part goes first, to get the decoder optimised for the large one. The last is decoded while that compiles.
  const installation = decode(files)
  const compiling = wasm instanceof Uint8Array ? WebAssembly.compile(decode(wasm)) : Promise.resolve(wasm)
  return { files: installation, snapshot: changedSnapshot ?? decode(snapshot), wasm: await compiling }
}
