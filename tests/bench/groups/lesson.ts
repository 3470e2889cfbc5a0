import { readFileSync } from 'node:fs'
import wrong from '../../../src/lessons/3-design/01-first-tool/wrong.ts'
import { applyEdits } from '../../../src/lessons/wrong-solutions.ts'
import type { Bench } from '../group.ts'
import type { Row } from '../report.ts'
import { inRunningApp, timeClick, typeCode } from '../tab.ts'

const RIGHT = readFileSync(new URL('../../../src/lessons/3-design/01-first-tool/solution.ts', import.meta.url), 'utf8')
const WRONG = applyEdits(RIGHT, wrong['answers an unknown name as a success'].edits)

/** A right and a wrong answer take turns, so that each check changes what the lesson says. */
export default async function lesson(bench: Bench): Promise<Row[]> {
  const [passing, failing]: number[][] = [[], []]
  await inRunningApp(bench, async (page) => {
    await page.evaluate(() => (location.hash = '#/learn?lesson=first-tool'))
    async function check(code, text) {
      await typeCode(page, code)
      return timeClick(page.getByRole('button', { name: 'Run', exact: true }), { text, within: 'Lesson' })
    }
    while (passing.length < bench.repeats) {
      passing.push(await check(RIGHT, 'Lesson complete'))
      failing.push(await check(WRONG, '2 of 3 done'))
    }
  })
  return [
    { measure: "Run to a lesson's verdict, right answer", samples: passing, unit: 'ms' },
    { measure: "Run to a lesson's verdict, wrong answer", samples: failing, unit: 'ms' },
  ]
}
