import { readFileSync } from 'node:fs'
import type { Plugin } from 'vite'

const COPY = '?oauth'
const SDK = /^@modelcontextprotocol\/(client|server)$/
/** These load late. They must not take `Client` or `McpServer` from the SDK, which would then be bundled twice. */
const USES_OAUTH = /\/src\/(host\/(oauth\/|http-channel)|servers\/(access-tokens|oauth\/protected-resource))/
const HOLDS_OAUTH = /^\/\/#region src\/(client\/auth|server\/middleware\/bearerAuth)\.ts$/m

/**
 * The SDK ships its OAuth code in the same files as its client and server, and a bundler never splits a file. So the
 * code that uses OAuth gets a copy of those files, shaken down to what it needs, and the first download holds none.
 */
export const lateOAuthPlugin = (): Plugin => ({
  name: 'late-oauth',
  apply: 'build',
  enforce: 'pre',
  resolveId: {
    filter: { id: [SDK, /^\.\/.*\.mjs$/] },
    async handler(source, importer = '') {
      const isEntry = SDK.test(source) && USES_OAUTH.test(importer)
      if (!isEntry && !importer.endsWith(COPY)) return
      const resolved = await this.resolve(source, importer.replace(COPY, ''))
      if (!resolved) return
      const copied = isEntry || HOLDS_OAUTH.test(readFileSync(resolved.id, 'utf8'))
      return copied ? { ...resolved, id: resolved.id + COPY, moduleSideEffects: false } : resolved
    },
  },
})
