// The model in this tab: its files, its worker, and what it is doing. This module loads only once someone asks for it.
import { proxy } from 'comlink'
import { create } from 'zustand'
import type { Model } from '../../host/agent/model.ts'
import { messageOf } from '../../host/failure.ts'
import { whyUnsupported } from '../../host/tab/device.ts'
import type { Backend } from '../../host/tab/engine.ts'
import { modelName, OFFER, type Kept, type Offer } from '../../host/tab/files.ts'
import { startWorker, type ModelWorker } from '../../host/tab/start-worker.ts'
import { downloadedBytes, folderName, readKept, removeFiles } from '../../host/tab/storage.ts'
import { createTabModel, type Activity } from '../../host/tab/tab-model.ts'
import { startServiceWorker } from '../offline/start-service-worker.ts'

type Files =
  | { is: 'checking' }
  | { is: 'unavailable'; why: string }
  | { is: 'offered'; offer: Offer; downloaded: number }
  | { is: 'installing'; share: number }
  | { is: 'kept'; kept: Kept }

interface Tab {
  files: Files
  /** Absent while the model is not in memory. */
  backend?: Backend
  activity?: Activity | { is: 'loading' }
  problem?: string
}

export const useTab = create<Tab>(() => ({ files: { is: 'checking' } }))
const { getState, setState } = useTab

let loaded: Promise<Model> | undefined
let engine: Promise<ModelWorker> | undefined
let installing: AbortController | undefined

const site = () => new URL('.', location.href).href

const offered = async (offer: Offer): Promise<Files> => ({
  is: 'offered',
  offer,
  downloaded: await downloadedBytes(site(), offer.weights).catch(() => 0),
})

async function findFiles(): Promise<Files> {
  const why = whyUnsupported()
  if (why) return { is: 'unavailable', why }
  try {
    const kept = await readKept(site())
    if (kept) return { is: 'kept', kept }
  } catch {
    return { is: 'unavailable', why: 'This browser refuses to store the model. A private window may be the cause.' }
  }
  const offer = await fetch(new URL(OFFER, site()), { cache: 'no-cache', signal: AbortSignal.timeout(10_000) })
    .then((response) => response.json() as Promise<Offer>)
    .catch(() => undefined)
  if (offer?.format === 1) return offered(offer)
  return {
    is: 'unavailable',
    why: 'The site can’t be reached, and the model’s engine comes from it. Check the connection.',
  }
}

export async function checkFiles() {
  const files = await findFiles()
  if (!installing) setState({ files })
}

async function load() {
  setState({ activity: { is: 'loading' }, problem: undefined })
  const starting = (engine = startServiceWorker(new URL(site()))
    // The model runs without it too, on one thread.
    .catch(() => {})
    .then(() => startWorker(site())))
  const forget = () => engine === starting && unload()
  try {
    const worker = await starting
    worker.ended.addEventListener('abort', forget)
    const kept = await readKept(site())
    if (!kept) throw new Error('The model is no longer in this browser’s storage. Open its settings to get it again.')
    setState({ backend: await worker.unlessEnded<Backend>(worker.api.load(site())), activity: { is: 'idle' } })
    return createTabModel(worker, modelName(kept), (activity) => worker.ended.aborted || setState({ activity }))
  } catch (error) {
    forget()
    throw error
  }
}

/** Loads the model into memory if it isn't there. Rejects with a user-facing error. */
export const tabModel = () => (loaded ??= load())

/** Frees the model's memory, and keeps its files. */
export function unload() {
  engine?.then((worker) => worker.close()).catch(() => {})
  engine = loaded = undefined
  setState({ backend: undefined, activity: undefined })
}

async function saveFiles(offer: Offer, file: File | undefined, signal: AbortSignal) {
  // Another tab may have saved them meanwhile.
  if (await readKept(site())) return
  const worker = await startWorker(site())
  signal.onabort = () => void worker.api.stop()
  try {
    signal.throwIfAborted()
    const onProgress = (share: number) =>
      signal === installing?.signal && setState({ files: { is: 'installing', share } })
    await worker.unlessEnded(worker.api.install({ site: site(), offer, file }, proxy(onProgress)))
    signal.onabort = unload
    signal.throwIfAborted()
    // Only loading shows whether a file from disk is usable. A checked download is kept even if memory runs out.
    if (file) await tabModel()
  } catch (error) {
    // The start of a download stays, so that it can be resumed.
    if (!(await downloadedBytes(site(), offer.weights))) await removeFiles(site())
    throw error
  } finally {
    worker.close()
  }
}

/** Downloads the offered model, or takes its weights from `file`. */
export async function installModel(file?: File) {
  const { files } = getState()
  if (files.is !== 'offered') return
  const { signal } = (installing = new AbortController())
  setState({
    files: { is: 'installing', share: file ? 0 : files.downloaded / files.offer.weights.bytes },
    problem: undefined,
  })
  let problem: string | undefined
  try {
    await navigator.locks.request(folderName(site()), { signal }, () => saveFiles(files.offer, file, signal))
  } catch (error) {
    if (!signal.aborted) problem = messageOf(error)
  }
  const kept = await readKept(site()).catch(() => undefined)
  setState({ files: kept ? { is: 'kept', kept } : await offered(files.offer), problem })
  installing = undefined
}

export const cancelInstall = () => installing?.abort()

export async function removeModel() {
  unload()
  setState({ files: { is: 'checking' }, problem: undefined })
  await removeFiles(site()).catch((error: unknown) => setState({ problem: `Removing failed: ${messageOf(error)}` }))
  await checkFiles()
}
