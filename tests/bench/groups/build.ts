import { readFileSync } from 'node:fs'
import type { Bench } from '../group.ts'
import type { Row } from '../report.ts'
import { inRunningApp, pause, timeClick } from '../tab.ts'

const template = readFileSync(new URL('../../../src/sandbox/templates/monster.ts', import.meta.url), 'utf8')

export default async function build(bench: Bench): Promise<Row[]> {
  const samples = await inRunningApp(bench, async (page) => {
    await page.getByRole('link', { name: 'Build' }).click()
    const editor = page.locator('.code-editor-monaco .view-lines')
    await editor.waitFor()

    const times: number[] = []
    for (let run = 0; run < 3 * bench.repeats; run++) {
      const tool = `toolOfRun${run}`
      await editor.click()
      await page.keyboard.press('ControlOrMeta+A')
      await page.keyboard.insertText(template.replace("'getMonsterByName'", `'${tool}'`).replace(/^ +/gm, ''))
      // Nobody edits and runs again within a second, and the spare worker needs part of one.
      await page.waitForTimeout(1_000)
      await pause(page)
      const button = page.getByRole('button', { name: 'Run', exact: true })
      times.push(await timeClick(button, { text: tool, within: 'My server' }))
    }
    return times
  })
  return [{ measure: 'Run to updated tool list', samples, unit: 'ms', atMost: 300 }]
}
