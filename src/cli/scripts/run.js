// `npm run cli`: builds what is missing, then becomes the bin.
import { buildSite, hasSite, refreshBin } from './build.js'

const [first = 'site'] = process.argv.slice(2)
await refreshBin()
if (/^(site$|--port)/i.test(first) && !hasSite()) {
  console.error('Building the site…')
  await buildSite()
}
await import('../../../dist-cli/main.js')
