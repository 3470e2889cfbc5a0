import { readFileSync } from 'node:fs'
import type { Page } from '@playwright/test'
import type { Bench } from '../group.ts'
import type { Row } from '../report.ts'
import { inRunningApp, timeClick, typeCode } from '../tab.ts'

const template = readFileSync(new URL('../../../src/sandbox/templates/monster.ts', import.meta.url), 'utf8')

export default function build(bench: Bench): Promise<Row[]> {
  return inRunningApp(bench, async (page) => {
    await page.getByRole('link', { name: 'Build' }).click()
    const runs: number[] = []
    while (runs.length < 2 * bench.repeats) {
      const tool = `toolOfRun${runs.length}`
      await typeCode(page, template.replace("'getMonsterByName'", `'${tool}'`))
      const button = page.getByRole('button', { name: 'Run', exact: true })
      runs.push(await timeClick(button, { text: tool, within: 'My server' }))
    }
    return [
      { measure: 'Run to updated tool list', samples: runs, unit: 'ms', atMost: 300 },
      // Only the first one has to fetch the project's files.
      { measure: 'Download project, the first time', samples: [await timeDownload(page)], unit: 'ms' },
    ]
  })
}

/** The page can't see a file being saved, so this one is timed from outside. */
async function timeDownload(page: Page) {
  const saved = page.waitForEvent('download').then((download) => download.path())
  await page.getByRole('button', { name: 'Download project' }).focus()
  const began = performance.now()
  await page.keyboard.press('Enter')
  await saved
  return performance.now() - began
}
