import type { Plugin } from 'vite'

const ID = 'virtual:types'
const RESOLVED_ID = `\0${ID}`

/** Gives the editor, as `virtual:types`, the declarations of all that a learner's code may use. */
export function typesPlugin(): Plugin {
  return {
    name: 'types',
    resolveId: (id) => (id === ID ? RESOLVED_ID : undefined),
    async load(id) {
      if (id !== RESOLVED_ID) return
      const { gatherTypes } = await import('./gather-types.ts')
      return `export default ${JSON.stringify(gatherTypes())}`
    },
  }
}
