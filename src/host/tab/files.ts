/** The site's folder for the model. The first download and the offline copy leave all of it out. */
export const MODEL_FOLDER = 'model/'
export const OFFER = `${MODEL_FOLDER}offer.json`
/** A page that only the service worker serves. See `start-worker.ts`. */
export const ISOLATED_FRAME = `${MODEL_FOLDER}frame`

/** wllama can't read a larger file. */
const MAX_WEIGHTS_BYTES = 2 ** 31 - 1

export interface RemoteFile {
  name: string
  /** Absolute, or relative to the model's folder. */
  url: string
  bytes: number
  sha256: string
}

/** What a build offers to download. */
export interface Offer {
  format: 1
  library: RemoteFile
  wasm: RemoteFile
  weights: RemoteFile
}

/** Describes the files in this browser. It is written last, so they are whole if it exists. */
export interface Kept {
  format: 1
  name: string
  bytes: number
}

/**
 * Unsloth's GGUF of Qwen's model, under the Apache-2.0 licence, at a pinned commit. Qwen's own is Q8_0, which wllama runs
 * at half the speed on a CPU. The size and hash were not read from the hub: they are the ones that other public projects
 * pin for this commit.
 */
export const DEFAULT_WEIGHTS: RemoteFile = {
  name: 'Qwen3-0.6B-Q6_K.gguf',
  url: 'https://huggingface.co/unsloth/Qwen3-0.6B-GGUF/resolve/50968a4468ef4233ed78cd7c3de230dd1d61a56b/Qwen3-0.6B-Q6_K.gguf',
  bytes: 495_107_776,
  sha256: '1c15a88244c9e852516e5ba0e394fc97f2182f1f2757413fb99fe6a9214c033b',
}

export const modelName = ({ name }: { name: string }) => name.replace(/\.gguf$/i, '')

export async function checkWeights(file: Blob, name: string) {
  if ((await file.slice(0, 4).text()) !== 'GGUF') throw new Error(`${name} is not a model in the GGUF format.`)
  if (file.size > MAX_WEIGHTS_BYTES) throw new Error(`${name} is over 2 GB, which is the most that a tab can load.`)
}
