import react from '@vitejs/plugin-react'
import { defineConfig } from 'vite'
import { cspPlugin } from './src/plugins/csp.ts'
import { dataPlugin } from './src/plugins/data.ts'
import { headStartPlugin } from './src/plugins/head-start.ts'
import { offlinePlugin } from './src/plugins/offline.ts'
import { projectPlugin } from './src/plugins/project.ts'
import { sandboxPlugin } from './src/plugins/sandbox.ts'
import { typesPlugin } from './src/plugins/types.ts'

export default defineConfig(({ command }) => ({
  // A build would otherwise list every file that it writes.
  logLevel: command === 'build' ? 'warn' : 'info',
  // Relative addresses let the site work under any path.
  base: './',
  plugins: [
    react(),
    dataPlugin(),
    sandboxPlugin(),
    typesPlugin(),
    projectPlugin(),
    headStartPlugin('src/head-start.ts'),
    cspPlugin(),
    offlinePlugin(),
  ],
  worker: { format: 'es', rolldownOptions: { checks: { pluginTimings: false } } },
  build: {
    outDir: process.env.DIST || 'dist',
    reportCompressedSize: false,
    // The editor is large and loads late. `npm run bench` watches the sizes that matter.
    chunkSizeWarningLimit: 8_000,
    rolldownOptions: {
      checks: { pluginTimings: false },
      onLog(level, log, report) {
        // PGlite also has code for Node, which draws warnings and never runs in a browser.
        if (level !== 'warn' || !log.message.includes('@electric-sql/pglite')) report(level, log)
      },
    },
  },
}))
