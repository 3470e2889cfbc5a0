// `npm run cli`: builds what is missing, then runs the command line in this process.
import { buildSite, hasSite, rebuildBinIfStale } from './build.js'

const [first = 'site'] = process.argv.slice(2)
await rebuildBinIfStale()
if (/^(site$|--port)/i.test(first) && !hasSite()) {
  console.error('Building the site…')
  await buildSite()
}
await import('../../../dist-cli/main.js')
