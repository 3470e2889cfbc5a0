const MIN_MEMORY_GB = 4

/** A module with no code, and one 64-bit memory. */
const MEMORY64 = new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 5, 3, 1, 4, 0])

/** Why this device can't run the model, if it can't. */
export function whyUnsupported() {
  if (!isSecureContext) return 'The model needs a page that is served over https, or from localhost.'
  if (!WebAssembly.validate(MEMORY64))
    return 'This browser can’t run the model, because it lacks 64-bit WebAssembly. Try a recent Chrome or Edge.'
  // Only Chromium reports this, rounded to a power of two.
  const { deviceMemory = Infinity } = navigator as { deviceMemory?: number }
  if (deviceMemory < MIN_MEMORY_GB)
    return `This device reports ${deviceMemory} GB of memory, and the model needs one with ${MIN_MEMORY_GB} GB.`
  return undefined
}

/** Whether there is a real GPU that llama.cpp's WebGPU backend can use. */
export async function hasGpu() {
  const adapter = await navigator.gpu?.requestAdapter().catch(() => null)
  return 'Suspending' in WebAssembly && !!adapter?.features.has('shader-f16') && !adapter.info.isFallbackAdapter
}
