import type { Plugin } from 'vite'
import { virtualModule } from './virtual-module.ts'

/** Gives the editor, as `virtual:types`, the declarations of all that a learner's code may use. */
export function typesPlugin(): Plugin {
  return virtualModule('types', async () => {
    const { gatherTypes } = await import('./gather-types.ts')
    return `export default ${JSON.stringify(gatherTypes())}`
  })
}
