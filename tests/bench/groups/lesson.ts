import { readFileSync } from 'node:fs'
import type { Bench } from '../group.ts'
import type { Row } from '../report.ts'
import { inRunningApp, timeClick, typeCode } from '../tab.ts'

const LESSON = new URL('../../../src/lessons/3-design/01-first-tool/', import.meta.url)
const read = (file) => readFileSync(new URL(file, LESSON), 'utf8')

/** A right and a wrong answer take turns, so that each check changes what the lesson says. */
export default async function lesson(bench: Bench): Promise<Row[]> {
  const [passing, failing]: number[][] = [[], []]
  await inRunningApp(bench, async (page) => {
    await page.evaluate(() => (location.hash = '#/learn?lesson=first-tool'))
    async function check(file, text) {
      await typeCode(page, read(file))
      return timeClick(page.getByRole('button', { name: 'Run', exact: true }), { text, within: 'Lesson' })
    }
    while (passing.length < bench.repeats) {
      passing.push(await check('solution.ts', 'Lesson complete'))
      failing.push(await check('wrong-no-error.ts', '2 of 3 done'))
    }
  })
  return [
    { measure: "Run to a lesson's verdict, right answer", samples: passing, unit: 'ms' },
    { measure: "Run to a lesson's verdict, wrong answer", samples: failing, unit: 'ms' },
  ]
}
