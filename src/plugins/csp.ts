import { createHash } from 'node:crypto'
import type { Plugin } from 'vite'
import { SANDBOX_SCRIPTS } from './sandbox.ts'

const POLICY = {
  'default-src': ["'self'"],
  // Postgres is WebAssembly. This allows compiling it, and still no `eval`.
  'script-src': ["'self'", "'wasm-unsafe-eval'", ...SANDBOX_SCRIPTS],
  'worker-src': ["'self'", 'blob:'],
  // Monaco writes style elements.
  'style-src': ["'self'", "'unsafe-inline'"],
  'font-src': ["'self'", 'data:'],
  // No other origin is allowed, so showing a tool result can never fetch a URL that it contains.
  'img-src': ["'self'", 'data:', 'blob:'],
  'media-src': ['data:', 'blob:'],
  // The user chooses which MCP servers and model providers to reach, so they can't be listed here.
  'connect-src': ["'self'", 'https:', 'http:', 'data:', 'blob:'],
  'object-src': ["'none'"],
  'base-uri': ["'none'"],
  'form-action': ["'none'"],
}

/** The page's own inline scripts, by their hashes. A browser turns CRLF into LF before it hashes one. */
const inlineScripts = (html: string) =>
  [...html.replaceAll('\r\n', '\n').matchAll(/(?<=<script>)[^]*?(?=<\/script>)/g)].map(
    ([script]) => `'sha256-${createHash('sha256').update(script).digest('base64')}'`,
  )

/** Puts the Content Security Policy in the page itself, since a static host can't be relied on to set headers. */
export function cspPlugin(): Plugin {
  return {
    name: 'content-security-policy',
    // Hot reloading needs inline scripts.
    apply: 'build',
    transformIndexHtml(html) {
      const content = Object.entries({ ...POLICY, 'script-src': [...POLICY['script-src'], ...inlineScripts(html)] })
        .map(([directive, sources]) => `${directive} ${sources.join(' ')}`)
        .join('; ')
      return [{ tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content }, injectTo: 'head-prepend' }]
    },
  }
}
