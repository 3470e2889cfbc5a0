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
 * Qwen's own GGUF, under the Apache-2.0 licence, at a pinned commit. The size and hash were not read from the hub: they
 * are the ones that several public projects pin for this commit.
 */
export const DEFAULT_WEIGHTS: RemoteFile = {
  name: 'Qwen3-0.6B-Q8_0.gguf',
  url: 'https://huggingface.co/Qwen/Qwen3-0.6B-GGUF/resolve/23749fefcc72300e3a2ad315e1317431b06b590a/Qwen3-0.6B-Q8_0.gguf',
  bytes: 639_446_688,
  sha256: '9465e63a22add5354d9bb4b99e90117043c7124007664907259bd16d043bb031',
}

export const modelName = ({ name }: { name: string }) => name.replace(/\.gguf$/i, '')

export async function checkWeights(file: Blob, name: string) {
  if ((await file.slice(0, 4).text()) !== 'GGUF') throw new Error(`${name} is not a model in the GGUF format.`)
  if (file.size > MAX_WEIGHTS_BYTES) throw new Error(`${name} is over 2 GB, which is the most that a tab can load.`)
}
