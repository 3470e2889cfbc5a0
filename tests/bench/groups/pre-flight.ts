import type { Bench } from '../group.ts'
import type { Row } from '../report.ts'
import { staticHost } from '../static-host.ts'
import { inNewTab, pause, timeClick } from '../tab.ts'

export default async function preflight({ browser, dist, repeats }: Bench): Promise<Row[]> {
  const host = await staticHost(dist)
  const samples: number[] = []
  try {
    while (samples.length < repeats)
      await inNewTab(browser, async (page) => {
        await page.goto(`${host.url}#/present`)
        const run = page.getByRole('button', { name: 'Run pre-flight' })
        await run.waitFor()
        await pause(page)
        samples.push(await timeClick(run, { text: 'All checks passed.' }))
      })
  } finally {
    await host.close()
  }
  return [{ measure: 'The pre-flight, on a first visit', samples, unit: 'ms', atMost: 6_000 }]
}
