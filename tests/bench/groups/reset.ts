import type { Bench } from '../group.ts'
import type { Row } from '../report.ts'
import { fill, inResult, inRunningApp, lookUp, timeClick } from '../tab.ts'

const DONE = 'The original data is back.'

export default async function reset(bench: Bench): Promise<Row[]> {
  const { monsters } = bench.dataset
  const samples = await inRunningApp(bench, async (page) => {
    const times: number[] = []
    for (let run = 0; run < bench.repeats; run++) {
      const call = lookUp(monsters[run % monsters.length])
      await fill(page, call)
      await page.getByText(DONE).waitFor({ state: 'hidden' })
      // A reset is over when the next call has its answer, whatever work was put off until then.
      await page.evaluate((text) => {
        void window['stopwatch'].painted({ text }).then(() => window['stopwatch'].press('Call'))
      }, DONE)
      times.push(await timeClick(page.getByRole('button', { name: 'Reset database' }), inResult(call.shows)))
    }
    return times
  })
  return [{ measure: 'Reset database, to the next result', samples, unit: 'ms', atMost: 1_000 }]
}
