import { frameHtml, workerScript } from 'virtual:sandbox'
import type { Cell } from './supervise.ts'

const READY_MS = 20_000

let frame: Promise<Window | null> | undefined
let spare: Promise<Cell> | undefined
let lastId = 0

/** Without `allow-same-origin` the frame has no origin, and so no storage and no way to the page. Workers inherit that. */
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

async function spawn(): Promise<Cell> {
  const host = await (frame ??= openFrame())
  const id = ++lastId
  const { port1: port, port2 } = new MessageChannel()
  const end = () => host?.postMessage({ end: id }, '*')
  host?.postMessage({ start: id }, '*', [port2])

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

export function keepSpare() {
  if (spare) return
  const next = (spare = spawn())
  next.catch(() => spare === next && (spare = undefined))
}

/** A worker that has run nobody's code. Whoever takes it must end it. */
export function takeWorker() {
  const taken = spare ?? spawn()
  spare = undefined
  // The next one waits a moment, so that it doesn't slow this one's start.
  setTimeout(keepSpare, 50)
  return taken
}
