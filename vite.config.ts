import react from '@vitejs/plugin-react'
import { defineConfig } from 'vite'
import { cspPlugin } from './src/node/csp-plugin.ts'
import { dataPlugin } from './src/node/data-plugin.ts'
import { headStartPlugin } from './src/node/head-start-plugin.ts'
import { offlinePlugin } from './src/node/offline-plugin.ts'
import { projectPlugin } from './src/node/project-plugin.ts'
import { sandboxPlugin } from './src/node/sandbox-plugin.ts'
import { typesPlugin } from './src/node/types-plugin.ts'

export default defineConfig({
  // Relative addresses let the site work under any path.
  base: './',
  plugins: [
    react(),
    dataPlugin(),
    sandboxPlugin(),
    typesPlugin(),
    projectPlugin(),
    headStartPlugin('src/state/postgres.ts'),
    cspPlugin(),
    offlinePlugin(),
  ],
  worker: { format: 'es' },
  build: {
    outDir: process.env.DIST || 'dist',
    reportCompressedSize: false,
    // The editor is large and loads late. `npm run bench` watches the sizes that matter.
    chunkSizeWarningLimit: 8_000,
    rolldownOptions: {
      onLog(level, log, report) {
        // PGlite also has code for Node, which draws warnings and never runs in a browser.
        if (level !== 'warn' || !log.message.includes('@electric-sql/pglite')) report(level, log)
      },
    },
  },
})
