import { wrap } from 'comlink'
import { ISOLATED_FRAME } from './files.ts'
import { ISOLATION_HEADER } from './isolated-frame.ts'
import type { WorkerApi } from './worker.ts'
// oxlint-disable-next-line import/default -- Vite gives the worker's address
import workerUrl from './worker.ts?worker&url'

export type ModelWorker = Awaited<ReturnType<typeof startWorker>>

async function inFrame(src: string, port: MessagePort, onFailure: () => void) {
  const frame = Object.assign(document.createElement('iframe'), { src, hidden: true })
  await new Promise((loaded) => document.body.appendChild(frame).addEventListener('load', loaded))
  const failures = new MessageChannel()
  failures.port1.onmessage = onFailure
  frame.contentWindow!.postMessage(new URL(workerUrl, location.href).href, location.origin, [port, failures.port2])
  return () => frame.remove()
}

function inPage(port: MessagePort, onFailure: () => void) {
  const worker = new Worker(workerUrl, { type: 'module' })
  worker.onerror = onFailure
  worker.postMessage(null, [port])
  return () => worker.terminate()
}

/** Starts the worker in the isolated frame if the service worker serves it. Without that, it gets one thread. */
export async function startWorker(site: string) {
  const { port1, port2 } = new MessageChannel()
  const ended = new AbortController()
  const whenEnded = new Promise<never>((_, reject) => (ended.signal.onabort = () => reject(ended.signal.reason)))
  whenEnded.catch(() => {})
  const onFailure = () => close('The model’s worker did not start, or crashed. Check the connection, then try again.')

  const src = new URL(ISOLATED_FRAME, site).href
  const served = navigator.serviceWorker?.controller && (await fetch(src).catch(() => undefined))
  const end = served?.headers.has(ISOLATION_HEADER) ? await inFrame(src, port2, onFailure) : inPage(port2, onFailure)

  /** Ends the worker, which frees all its memory. */
  function close(why = 'The model was unloaded, which ended this conversation.') {
    ended.abort(new Error(why))
    end()
  }
  /** A call to a worker that has ended would otherwise wait for ever. */
  const unlessEnded = <T>(call: Promise<T>) => Promise.race([call, whenEnded])

  await unlessEnded(new Promise((started) => (port1.onmessage = started)))
  port1.onmessage = null
  return { api: wrap<WorkerApi>(port1), unlessEnded, close, ended: ended.signal }
}
