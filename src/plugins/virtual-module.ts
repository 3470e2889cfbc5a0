import type { Plugin, Rolldown } from 'vite'

/** The hooks by which a plugin serves `virtual:<name>`, a module whose source is written at build time. */
export function virtualModule(name: string, write: (context: Rolldown.PluginContext) => Promise<string>): Plugin {
  // The NUL tells other plugins that this is no file.
  const resolved = `\0virtual:${name}`
  return {
    name,
    resolveId: (id) => (id === `virtual:${name}` ? resolved : undefined),
    load(id) {
      return id === resolved ? write(this) : undefined
    },
  }
}
