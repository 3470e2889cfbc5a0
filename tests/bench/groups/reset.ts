import type { Page } from '@playwright/test'
import type { Bench } from '../group.ts'
import type { Row } from '../report.ts'
import { fill, inResult, inRunningApp, lookUp, timeClick } from '../tab.ts'

const DONE = 'The original data is back.'

export default async function reset(bench: Bench): Promise<Row[]> {
  const samples = await inRunningApp(bench, (page) => timeResets(page, bench, bench.repeats))
  return [{ measure: 'Reset database, to the next result', samples, unit: 'ms', atMost: 1_000 }]
}

export async function timeResets(page: Page, { dataset: { monsters } }: Bench, count: number) {
  const times: number[] = []
  while (times.length < count) {
    const call = lookUp(monsters[times.length % monsters.length])
    await fill(page, call)
    await page.getByText(DONE).waitFor({ state: 'hidden' })
    // A reset is over when the next call has its answer, whatever work was put off until then.
    await page.evaluate((text) => {
      void window['stopwatch'].painted({ text }).then(() => window['stopwatch'].press('Call'))
    }, DONE)
    times.push(await timeClick(page.getByRole('button', { name: 'Reset database' }), inResult(call.shows)))
  }
  return times
}
