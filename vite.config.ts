import react from '@vitejs/plugin-react'
import { defineConfig } from 'vite'
import { cspPlugin } from './src/plugins/csp.ts'
import { dataPlugin } from './src/plugins/data.ts'
import { firstScreenPlugin } from './src/plugins/first-screen.ts'
import { headStartPlugin } from './src/plugins/head-start.ts'
import { lateOAuthPlugin } from './src/plugins/late-oauth.ts'
import { modelPlugin } from './src/plugins/model.ts'
import { offlinePlugin } from './src/plugins/offline.ts'
import { projectPlugin } from './src/plugins/project.ts'
import { sandboxPlugin } from './src/plugins/sandbox.ts'
import { taskSchemaPlugin } from './src/plugins/task-schema.ts'
import { typesPlugin } from './src/plugins/types.ts'

/** GitHub Pages' "deploy from a branch" runs Jekyll, which drops files whose names start with an underscore. */
const output = {
  chunkFileNames: ({ name }: { name: string }) => `assets/${name.replace(/^[^a-z\d]+/i, '')}-[hash].js`,
}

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
    firstScreenPlugin('src/app/prerender.tsx'),
    cspPlugin(),
    taskSchemaPlugin(),
    modelPlugin(),
    lateOAuthPlugin(),
    offlinePlugin(),
  ],
  worker: { format: 'es', rolldownOptions: { output, checks: { pluginTimings: false } } },
  build: {
    outDir: process.env.DIST || 'dist',
    // The oldest browsers that work. index.html turns older ones away.
    target: ['chrome123', 'edge123', 'firefox124', 'safari17.5', 'ios17.5'],
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    // The editor is large and loads late. `npm run bench` watches the sizes that matter.
    chunkSizeWarningLimit: 8_000,
    rolldownOptions: {
      output,
      checks: { pluginTimings: false },
      onLog(level, log, report) {
        // PGlite also has code for Node, which draws warnings and never runs in a browser.
        if (level !== 'warn' || !log.message.includes('@electric-sql/pglite')) report(level, log)
      },
    },
  },
}))
