import { serveSite } from '../../src/node/site.ts'
import { findBrowser } from './find-browser.ts'

export default async function globalSetup() {
  process.env.BROWSER_PATH = findBrowser()
  // Under a path, as on GitHub Pages, so that an absolute address fails every test.
  const site = await serveSite(process.env.DIST || 'dist', { port: Number(process.env.PORT || 0), base: '/some/repo/' })
  process.env.SITE_URL = site.url
  return () => site.close()
}
