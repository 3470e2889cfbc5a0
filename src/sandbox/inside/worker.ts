import '../no-eval.ts'
import { compile } from './compile.ts'
import { runServer, type Evaluate } from './runtime.ts'
import { subtleCrypto } from './subtle-crypto.ts'

declare function importScripts(address: string): void

// It is the same in every browser, so that code which runs in one runs in all.
Object.defineProperty(crypto, 'subtle', { value: subtleCrypto })

// The content security policy forbids `eval`, but allows a script from a blob.
const evaluate: Evaluate = (script) => {
  let file: unknown
  Object.assign(self, { __define: (defined: unknown) => (file = defined) })
  const address = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }))
  importScripts(address)
  URL.revokeObjectURL(address)
  return file as ReturnType<Evaluate>
}

self.onmessage = ({ ports: [port] }) => {
  if (!port) return
  // Only the port is watched for floods, so it has to be the only way out.
  Object.assign(self, { onmessage: null, postMessage: undefined })
  const onUncaught = runServer(port, evaluate)

  // As under Node, an error that nothing catches ends the server.
  addEventListener('error', (event) => {
    event.preventDefault()
    onUncaught('uncaughtException', event.error ?? event.message)
  })
  addEventListener('unhandledrejection', (event) => {
    event.preventDefault()
    onUncaught('unhandledRejection', event.reason)
  })

  // Warm the compiler up while this worker is still a spare.
  compile("import { z } from 'zod'\nfor (const n of [1] as number[]) z.object({ n: async () => `${n}` })")
  port.postMessage('ready')
}
