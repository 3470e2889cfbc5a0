import { runnerImport, type Plugin } from 'vite'
import { virtualModule } from './virtual-module.ts'

/** Rendering needs no styles, and Vite's module runner can't load them. */
const withoutStyles: Plugin = {
  name: 'without-styles',
  enforce: 'pre',
  resolveId: (id) => (id.endsWith('.css') ? '\0empty' : undefined),
  load: (id) => (id === '\0empty' ? '' : undefined),
}

const SCRIPTS = /<script [^>]*type="module"[^>]*><\/script>|<link rel="modulepreload"[^>]*>/g

/**
 * Makes index.html enough to show the start page: adds the HTML that the module `id` renders, and the app's styles.
 * The app's scripts go last, so that none of them takes the network before the page has arrived.
 * With PUBLIC_URL set, it also gives the social card the absolute address that most sites ask for.
 */
export function firstScreenPlugin(id: string): Plugin {
  let screen = ''
  return {
    name: 'first-screen',
    apply: 'build',
    async buildEnd(error) {
      if (error) return
      const data = virtualModule('data', async () => this.getModuleInfo('\0virtual:data')?.code ?? '')
      const { module } = await runnerImport<{ default: () => string }>(`./${id}`, { plugins: [data, withoutStyles] })
      screen = module.default()
    },
    transformIndexHtml: {
      order: 'post',
      handler(html, { bundle = {} }) {
        const site = process.env.PUBLIC_URL?.replace(/\/*$/, '/') ?? './'
        const scripts = html.match(SCRIPTS) ?? []
        return html
          .replace(SCRIPTS, '')
          .replace('</body>', (end) => scripts.join('') + end)
          .replace('<!-- first screen -->', () => screen)
          .replace('./social-card.png', () => `${site}social-card.png`)
          .replace(/<link rel="stylesheet"[^>]* href="\.\/([^"]+)"/g, (link, file: string) => {
            const sheet = bundle[file]
            if (sheet?.type !== 'asset') throw new Error(`The build has no style sheet called ${file}.`)
            // The link stays, disabled, or Vite would fetch the sheet along with the first lazy view.
            return `<style>${Buffer.from(sheet.source).toString()}</style>${link} disabled`
          })
      },
    },
  }
}
