import type { Plugin } from 'vite'
import { mustMatch } from './patch.ts'

const ASSET_URL = /new URL\(("[./]*\w+\.(?:wasm|data)"),import\.meta\.url\)/g

/**
 * PGlite refers to its own copies of the engine. This hides those references, or Vite would ship 16 MB of unused files.
 */
export function withoutPGliteAssets(): Plugin {
  const modules: string[] = []
  return {
    name: 'without-pglite-assets',
    enforce: 'pre',
    // PGlite's code for Node and its `eval` never run in a page, so the warnings about them don't apply.
    onLog: (_level, log) => !log.message.includes('@electric-sql/pglite'),
    transform: {
      filter: { id: /@electric-sql\/pglite\// },
      handler(code) {
        modules.push(code)
        return { code: code.replace(ASSET_URL, 'new URL($1,self.location.href)'), map: null }
      },
    },
    // Only some of PGlite's modules have such a reference, and some workers don't use PGlite at all.
    buildEnd(error) {
      if (!error && modules.length > 0) mustMatch(modules.join('\n'), ASSET_URL, "PGlite's modules")
    },
  }
}
