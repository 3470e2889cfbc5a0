import { loadDataset } from '../../src/dataset/load.ts'
import { serveSite } from '../../src/cli/site.ts'
import { findTestBrowser } from './find-browser.ts'

export default async function globalSetup() {
  process.env.BROWSER_PATH = findTestBrowser()
  // Settled once, so that the workers don't each wait for a network that isn't there.
  process.env.DATASET ||= (await loadDataset(undefined)).about.id
  // Under a path, as on GitHub Pages, so that an absolute address fails every test.
  const site = await serveSite(process.env.DIST || 'dist', { port: Number(process.env.PORT || 0), base: '/some/repo/' })
  process.env.SITE_URL = site.url
  return () => site.close()
}
