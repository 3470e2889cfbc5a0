import type { Plugin, Rolldown } from 'vite'

/** A plugin that serves `virtual:<name>`, a module whose source is written at build time. */
export function virtualModule(name: string, write: (context: Rolldown.PluginContext) => Promise<string>): Plugin {
  // By convention, a leading NUL tells other plugins that this is not a file.
  const resolved = `\0virtual:${name}`
  return {
    name,
    resolveId: (id) => (id === `virtual:${name}` ? resolved : undefined),
    load(id) {
      return id === resolved ? write(this) : undefined
    },
  }
}
