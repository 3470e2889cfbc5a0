import { buildBin, launch } from '../../unit/bin.ts'
import type { Bench } from '../group.ts'
import type { Row } from '../report.ts'
import { inRunningApp, pause, timeClick } from '../tab.ts'

export default async function evals(bench: Bench): Promise<Row[]> {
  return [
    ...(await goldenInPage(bench)),
    // It is long and steady, so one run says enough.
    ...(await inPage(bench, 'safety', 'The safety matrix', 1)),
    await onCommandLine(bench),
  ]
}

export const goldenInPage = (bench: Bench) =>
  inPage(bench, 'golden', 'All golden tasks on both servers', bench.repeats, 5_000)

/** Each run is the first in its tab, as a visitor's would be. */
async function inPage(bench: Bench, tab: string, name: string, repeats: number, atMost?: number): Promise<Row[]> {
  const times: number[] = []
  const stalls: number[] = []
  while (times.length < repeats)
    await inRunningApp(bench, async (page) => {
      await page.evaluate((hash) => (location.hash = hash), `#/evals?tab=${tab}`)
      const run = page.getByRole('button', { name: 'Run', exact: true })
      await run.waitFor()
      await pause(page)
      await page.evaluate(watchStalls)
      times.push(await timeClick(run, { text: 'All as expected.' }))
      // Counting the tokens comes after the last attempt, and can stall the page too.
      if (tab === 'golden') await page.getByText('Tokens (estimate)').waitFor()
      await pause(page)
      stalls.push(await page.evaluate(() => window['longestStall']))
    })
  return [
    { measure: `${name}, in the page`, samples: times, unit: 'ms', atMost },
    { measure: `${name}, longest main-thread stall`, samples: stalls, unit: 'ms' },
  ]
}

/** The longest wait between two ticks of a fast timer. */
function watchStalls() {
  let last = performance.now()
  window['longestStall'] = 0
  setInterval(() => {
    const now = performance.now()
    window['longestStall'] = Math.max(window['longestStall'], now - last)
    last = now
  }, 4)
}

async function onCommandLine({ repeats }: Bench): Promise<Row> {
  const bin = await buildBin()
  const samples: number[] = []
  try {
    while (samples.length < repeats) {
      const began = performance.now()
      const { status, stderr } = await launch([...bin.command, 'eval', '--suite', 'golden']).ended
      if (status !== 0) throw new Error(`The evals failed: ${stderr}`)
      samples.push(performance.now() - began)
    }
  } finally {
    bin.remove()
  }
  return { measure: 'mcp-playground eval --suite golden, start to exit', samples, unit: 'ms' }
}
