import { DatabaseError } from './database.ts'
import type { Assets, Bytes, Download } from './messages.ts'

const NOT_THE_FILE = 'the host sent something else, such as a sign-in page'
const BROKE_OFF = 'it broke off, or arrived damaged'
/** Each progress report renders the page again, which slows the start. */
const REPORT_EVERY_MS = 150
/** A connection can stay open and deliver nothing, as when a laptop leaves the Wi-Fi's range. */
const STALL_MS = 5_000
/** On a slow network, a request may wait behind the page's other downloads before its answer begins. */
const FIRST_BYTE_MS = 30_000

export async function downloadEngine(
  assets: Assets,
  onProgress: (received: number, total: number) => void,
): Promise<Download> {
  const total = Object.values(assets).reduce((sum, asset) => sum + asset.bytes, 0)
  const controller = new AbortController()
  let received = 0
  /** Counted in timer ticks, so that time during which the device slept or was busy is not taken for a stall. */
  let quietMs = 0
  let filesUnderWay = 0
  let stall: string | undefined

  async function download({ url, bytes }: Assets[keyof Download]): Promise<Bytes> {
    const response = await fetch(url, { signal: controller.signal })
    if (!response.ok) throw new Error(`the host answered ${response.status}`)
    if (response.headers.get('content-type')?.includes('text/html')) throw new Error(NOT_THE_FILE)

    const file = new Uint8Array(bytes)
    const reader = response.body!.getReader()
    let filled = 0
    filesUnderWay++
    quietMs = 0
    for (let chunk; (chunk = (await reader.read()).value);) {
      file.set(chunk, filled)
      filled += chunk.length
      received += chunk.length
      quietMs = 0
    }
    if (filled < bytes) throw new Error(BROKE_OFF)
    filesUnderWay--
    return file
  }

  onProgress(0, total)
  const reporting = setInterval(() => {
    onProgress(received, total)
    quietMs += REPORT_EVERY_MS
    if (quietMs < (filesUnderWay > 0 ? STALL_MS : FIRST_BYTE_MS)) return
    stall = `nothing arrived for ${Math.round(quietMs / 1000)} s`
    controller.abort()
  }, REPORT_EVERY_MS)
  try {
    const [wasm, files, snapshot] = await Promise.all([
      download(assets.wasm),
      download(assets.files),
      download(assets.snapshot),
    ])
    return { wasm, files, snapshot }
  } catch (cause) {
    controller.abort()
    const known = cause instanceof Error && cause.name === 'Error' ? cause.message : undefined
    const reason = stall ?? known ?? BROKE_OFF
    throw new DatabaseError(
      'unavailable',
      `Postgres could not be downloaded: ${reason}. Check your connection, then try again.`,
    )
  } finally {
    clearInterval(reporting)
  }
}
