// Downloading, hashing and inference all happen here, off the page's thread. It does one job at a time.
import { expose } from 'comlink'
import type { ChatRequest } from './chat.ts'
import { loadEngine, type Update } from './engine.ts'
import { install } from './install.ts'

let engine: Awaited<ReturnType<typeof loadEngine>>
let job = new AbortController()
const nextJob = () => (job = new AbortController()).signal

const api = {
  install: (source: Parameters<typeof install>[0], onProgress: (share: number) => void) =>
    install(source, onProgress, nextJob()),
  load: async (site: string) => (engine = await loadEngine(site)).backend,
  complete: (request: ChatRequest, onUpdate: (update: Update) => void) => engine.complete(request, onUpdate, nextJob()),
  stop: () => job.abort(),
}

export type WorkerApi = typeof api

addEventListener('message', ({ ports: [port] }) => {
  expose(api, port)
  port!.postMessage('started')
})
