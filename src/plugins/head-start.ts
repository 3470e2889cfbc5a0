import type { Plugin } from 'vite'

/** Gives a module a small script of its own, which runs without waiting for the app. Both share one instance of it. */
export function headStartPlugin(id: string): Plugin {
  const name = 'head-start'
  return {
    name,
    apply: 'build',
    buildStart() {
      this.emitFile({ type: 'chunk', id, name, preserveSignature: 'allow-extension' })
    },
    transformIndexHtml: (_html, { bundle = {} }) =>
      Object.values(bundle)
        .filter((file) => file.type === 'chunk' && file.isEntry && file.name === name)
        .map(({ fileName }) => ({
          tag: 'script',
          attrs: { type: 'module', async: true, src: `./${fileName}` },
          injectTo: 'head',
        })),
  }
}
