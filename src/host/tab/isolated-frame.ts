// WebAssembly has threads only in a cross-origin isolated document, and a static host sends no such headers. So the
// service worker serves this frame, whose only job is to own the model's worker. Document-Isolation-Policy isolates one
// frame alone: the page needs no reload, and its requests, its sandbox and whatever embeds it are not affected.

export const ISOLATION_HEADER = 'Document-Isolation-Policy'

const PAGE = `<!doctype html><title>The model</title><script>
onmessage = ({ origin, source, data: url, ports: [port, failures] }) => {
  if (origin !== location.origin || source !== parent) return
  window.worker = new Worker(url, { type: 'module' })
  worker.onerror = () => failures.postMessage(null)
  worker.postMessage(null, [port])
}
</script>`

export const isolatedFrame = () =>
  new Response(PAGE, { headers: { 'Content-Type': 'text/html', [ISOLATION_HEADER]: 'isolate-and-credentialless' } })
