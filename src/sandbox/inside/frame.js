// The sandboxed frame's only script. It starts and ends workers, and receives no messages from them.
const workers = new Map()
let scriptUrl

addEventListener('message', ({ source, data, ports }) => {
  if (source !== parent) return
  if (data.script) scriptUrl = URL.createObjectURL(new Blob([data.script], { type: 'text/javascript' }))
  if (data.start) {
    // A module worker doesn't start in a frame without an origin.
    const worker = new Worker(scriptUrl)
    worker.postMessage(null, ports)
    workers.set(data.start, worker)
  }
  workers.get(data.end)?.terminate()
  workers.delete(data.end)
})
