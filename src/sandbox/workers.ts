import { frameHtml, workerScript } from 'virtual:sandbox'
import type { SandboxWorker } from './supervise.ts'

const READY_MS = 20_000

let frame: Promise<Window | null> | undefined
let spare: Promise<SandboxWorker> | undefined
let lastId = 0

/**
 * Without `allow-same-origin` the frame has no origin, and so no storage and no access to the page.
 * Its workers inherit that.
 */
function openFrame() {
  const iframe = Object.assign(document.createElement('iframe'), { hidden: true, title: 'Sandbox', srcdoc: frameHtml })
  iframe.setAttribute('sandbox', 'allow-scripts')
  return new Promise<Window | null>((resolve) => {
    iframe.onload = () => {
      iframe.contentWindow?.postMessage({ script: workerScript }, '*')
      resolve(iframe.contentWindow)
    }
    document.body.append(iframe)
  })
}

async function spawn(): Promise<SandboxWorker> {
  const frameWindow = await (frame ??= openFrame())
  const id = ++lastId
  const { port1: port, port2 } = new MessageChannel()
  const end = () => frameWindow?.postMessage({ end: id }, '*')
  frameWindow?.postMessage({ start: id }, '*', [port2])

  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      end()
      reject(new Error('The sandbox did not start in this browser. Run again, or reload the page.'))
    }, READY_MS)
    port.onmessage = () => {
      clearTimeout(timer)
      resolve({ port, end })
    }
  })
}

export function startSpareWorker() {
  if (spare) return
  const next = (spare = spawn())
  next.catch(() => spare === next && (spare = undefined))
}

/** Returns a fresh worker. The caller must end it. */
export function takeWorker() {
  const taken = spare ?? spawn()
  spare = undefined
  // Start the next spare a moment later, so that it doesn't slow this worker's start.
  setTimeout(startSpareWorker, 50)
  return taken
}
