import react from '@vitejs/plugin-react'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { build } from 'vite'
import { cspPlugin } from '../../../src/plugins/csp.ts'
import { serveSite } from '../../../src/cli/site.ts'
import { typesPlugin } from '../../../src/plugins/types.ts'

/** Builds the harness as the site is built, with the same CSP, and serves it under a path. */
export async function serveHarness() {
  const outDir = await mkdtemp(join(tmpdir(), 'form-harness-'))
  await build({
    configFile: false,
    root: import.meta.dirname,
    base: './',
    logLevel: 'error',
    plugins: [react(), typesPlugin(), cspPlugin()],
    worker: { format: 'es' },
    build: { outDir, reportCompressedSize: false },
  })
  const site = await serveSite(outDir, { port: 0, base: '/harness/' })
  return {
    url: site.url,
    async close() {
      await site.close()
      await rm(outDir, { recursive: true })
    },
  }
}
