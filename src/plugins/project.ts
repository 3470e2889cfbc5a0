import type { Plugin } from 'vite'
import type { Dataset } from '../dataset/monster.ts'
import { virtualModule } from './virtual-module.ts'

/** Gives "Download project" its files, as `virtual:project`. */
export function projectPlugin(): Plugin {
  let data: Plugin<{ dataset(): Promise<Dataset> }> | undefined
  return {
    ...virtualModule('project', async (context) => {
      if (!data?.api) return context.error('The project takes its data set from the data plugin, which is missing.')
      const { gatherProject } = await import('./gather-project.ts')
      return `export default ${JSON.stringify(gatherProject(await data.api.dataset()))}`
    }),
    configResolved({ plugins }) {
      data = plugins.find(({ name }) => name === 'data')
    },
  }
}
