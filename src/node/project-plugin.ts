import type { Plugin } from 'vite'
import type { Dataset } from '../dataset/monster.ts'

const ID = 'virtual:project'
const RESOLVED_ID = `\0${ID}`

/** Gives "Download project" its files, as `virtual:project`. */
export function projectPlugin(): Plugin {
  let data: Plugin<{ dataset(): Promise<Dataset> }> | undefined
  return {
    name: 'project',
    configResolved({ plugins }) {
      data = plugins.find(({ name }) => name === 'data')
    },
    resolveId: (id) => (id === ID ? RESOLVED_ID : undefined),
    async load(id) {
      if (id !== RESOLVED_ID) return
      if (!data?.api) return this.error('The project takes its data set from the data plugin, which is missing.')
      const { gatherProject } = await import('./gather-project.ts')
      return `export default ${JSON.stringify(gatherProject(await data.api.dataset()))}`
    },
  }
}
