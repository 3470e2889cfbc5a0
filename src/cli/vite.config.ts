import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vite'
import { dataPlugin } from '../plugins/data.ts'
import { virtualModule } from '../plugins/virtual-module.ts'

const data = dataPlugin()

/** Bundles the bin with its libraries, Postgres and the snapshot, so the installed package depends on nothing. */
export default defineConfig({
  root: fileURLToPath(new URL('../..', import.meta.url)),
  publicDir: false,
  plugins: [data, virtualModule('dataset', async () => `export default ${JSON.stringify(await data.api.dataset())}`)],
  ssr: { noExternal: true },
  build: {
    ssr: true,
    ssrEmitAssets: true,
    target: 'node20',
    outDir: 'dist-cli',
    license: { fileName: 'third-party-licences.md' },
    rolldownOptions: {
      input: { main: 'src/cli/main.ts', 'postgres-worker': 'src/db/node-worker.ts', data: 'virtual:data' },
      output: { chunkFileNames: '[name]-[hash].js' },
      // A server needs no client, and loading one would slow its start.
      treeshake: { moduleSideEffects: [{ test: /src\/(host|playground)\/|protocol\/client\//, sideEffects: false }] },
      // PGlite's `eval` is in its code for loading extensions, which never runs here.
      checks: { eval: false, pluginTimings: false },
    },
  },
})
