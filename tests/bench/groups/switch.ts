import type { Bench } from '../group.ts'
import type { Row } from '../report.ts'
import { inResult, inRunningApp, lookUp, pause, timeCall, timeClick } from '../tab.ts'

export default async function switchServer(bench: Bench): Promise<Row[]> {
  const calls = {
    'Domain tools': lookUp(bench.dataset.monsters[0]),
    'Generic SQL': {
      server: 'sql',
      tool: 'query',
      args: { sql: "SELECT 'kept-' || 1, * FROM flaws" },
      shows: 'kept-1',
    },
  }
  const samples = await inRunningApp(bench, async (page) => {
    // Each side holds a result, which a switch must bring back.
    for (const call of Object.values(calls)) await timeCall(page, call)

    const times: number[] = []
    for (let run = 0; run < 3 * bench.repeats; run++) {
      for (const [name, { shows }] of Object.entries(calls)) {
        await pause(page)
        const radio = page.getByRole('radiogroup', { name: 'Server' }).getByRole('radio', { name })
        times.push(await timeClick(radio, inResult(shows)))
      }
    }
    return times
  })
  return [{ measure: 'Switching server', samples, unit: 'ms', atMost: 50 }]
}
