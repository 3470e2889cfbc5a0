// `npm run cli`: builds what is missing, then becomes the bin.
import { buildSite, hasSite, refreshBin } from './build.js'

const [first = 'site'] = process.argv.slice(2)
refreshBin()
if (/^(site$|--port)/i.test(first) && !hasSite()) {
  console.error('Building the site…')
  buildSite()
}
await import('../../../../dist-cli/main.js')
