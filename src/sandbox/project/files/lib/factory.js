// server.ts passes a function that builds its server to `serveStdio`. To serve the same function over HTTP,
// `loadFactory` has server.ts import this file in place of the SDK's stdio module.
import { register } from 'node:module'

const NEEDS_FACTORY = 'For HTTP, server.ts must call serveStdio(() => { …; return server }), not server.connect.'

/** Node's hook for resolving an import. */
export const resolve = (name, context, next) =>
  next(name === '@modelcontextprotocol/server/stdio' ? import.meta.url : name, context)

export let serveStdio

export function StdioServerTransport() {
  throw new Error(NEEDS_FACTORY)
}

/** @returns {Promise<import('@modelcontextprotocol/server').McpServerFactory>} */
export function loadFactory() {
  register(import.meta.url)
  return new Promise((resolve, reject) => {
    let factory
    serveStdio = (given) => {
      factory = given
      void loaded.then(() => resolve(factory), reject)
      return { close: async () => process.exit() }
    }
    const loaded = import('../server.ts')
    // The call may come from a main() that the file does not await.
    loaded.then(() => setTimeout(() => reject(new Error(NEEDS_FACTORY)), 5_000).unref(), reject)
  })
}
