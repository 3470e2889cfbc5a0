import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { build } from 'rolldown'
import type { Plugin } from 'vite'
import { virtualModule } from './virtual-module.ts'

const inside = (file: string) => fileURLToPath(new URL(`../sandbox/inside/${file}`, import.meta.url))
// A browser hashes a script after it has turned CRLF into LF.
const frameScript = readFileSync(inside('frame.js'), 'utf8').replaceAll('\r\n', '\n')

/** The script sources of the sandbox. Its frame also inherits the page's policy, so the page must allow them too. */
export const SANDBOX_SCRIPTS = [`'sha256-${createHash('sha256').update(frameScript).digest('base64')}'`, 'blob:']

const POLICY = `default-src 'none'; script-src ${SANDBOX_SCRIPTS.join(' ')}; worker-src blob:`
const frameHtml = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${frameScript}</script>`

/** The sandbox can fetch nothing, so `virtual:sandbox` holds its page and its worker as text. */
export const sandboxPlugin = (): Plugin[] => [workerPlugin(), clientPlugin()]

function workerPlugin() {
  return virtualModule('sandbox', async (context) => {
    const { output } = await build({
      input: inside('worker.ts'),
      platform: 'browser',
      write: false,
      output: { format: 'iife', minify: true },
    })
    const [{ code, moduleIds }] = output
    for (const file of moduleIds) if (!/node_modules|^\0/.test(file)) context.addWatchFile(file)
    return `export const frameHtml = ${JSON.stringify(frameHtml)}\nexport const workerScript = ${JSON.stringify(code)}`
  })
}

/** The client takes zod from the worker, which has told it not to use eval. */
function clientPlugin() {
  return virtualModule('sandbox-client', async () => {
    const { output } = await build({
      input: inside('client.ts'),
      external: ['zod/v4'],
      platform: 'browser',
      write: false,
      output: { format: 'cjs', codeSplitting: false, minify: true },
    })
    const script = `__define(({ require, exports, fetch }) => async () => {${output[0].code}\n})`
    return `export const clientScript = ${JSON.stringify(script)}`
  })
}
