// npm runs `prepare` before packing and when installing from git, but also after `npm ci`, which should build nothing.
import { realpathSync } from 'node:fs'
import { buildBin, buildSite, fail, ROOT } from './build.js'

const { npm_command: command = '', npm_config_local_prefix: project, npm_config_global: global } = process.env
const isPackaging = /^(pack|publish|link|run)/.test(command) || global === 'true' || !project
if (isPackaging || realpathSync(project) !== ROOT) {
  await buildBin()
  const { catalog } = await import('../../../dist-cli/data.js')
  if (catalog.about.id === 'ragmonsters' && !catalog.hasLicence)
    fail('A copy of RAGmonsters must hold its licence. Put its LICENSE.md in the DATASET folder.')
  await buildSite()
}
