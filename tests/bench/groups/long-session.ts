import type { Page } from '@playwright/test'
import { domainKinds, query, timeCalls } from '../calls.ts'
import type { Bench } from '../group.ts'
import { median, type Row } from '../report.ts'
import { tabMemory } from '../tab-memory.ts'
import { fill, inRunningApp, pause } from '../tab.ts'
import { timeResets } from './reset.ts'

const CALLS = 10_000
const RESETS = 20
const FULL = `with ${CALLS.toLocaleString('en')} exchanges`

/** One tab, used for far longer than a workshop lasts. */
export default function longSession(bench: Bench): Promise<Row[]> {
  const oneMonster = domainKinds(bench.dataset.monsters)['one monster']
  return inRunningApp(bench, async (page) => {
    const memoryAtFirst = await tabMemory(page)
    // Or the full log would be compared with code that the browser has yet to optimise.
    await callOverAndOver(page, 300)
    await timeCalls(page, bench, oneMonster)
    await pickOption(page, 'Clear traffic')
    await callOverAndOver(page, 1)
    const next = (turn) => oneMonster(turn + 1)
    const empty = await timeCalls(page, bench, next)
    const memoryInUse = await tabMemory(page)

    await callOverAndOver(page, CALLS)
    await page.getByText('Log full').waitFor()
    const full = await timeCalls(page, bench, oneMonster)
    const filters = await timeFilters(page, bench)
    const memoryWhenFull = await tabMemory(page)
    await timeResets(page, bench, RESETS)
    const memoryAtLast = await tabMemory(page)

    const used = `after ${CALLS.toLocaleString('en')} calls and ${RESETS} resets`
    return [
      { measure: 'Click to painted result, with an empty log', samples: empty, unit: 'ms', atMost: 30 },
      { measure: `Click to painted result, ${FULL}`, samples: full, unit: 'ms', atMost: 30 },
      { measure: `Times slower ${FULL}`, samples: [median(full) / median(empty)], unit: '×', atMost: 1.25 },
      { measure: `Searching Traffic, ${FULL}`, samples: filters, unit: 'ms' },
      { measure: 'Memory of the tab after the first call', samples: [memoryAtFirst], unit: 'MB' },
      { measure: 'Memory of the tab with the SQL editor, and an empty log', samples: [memoryInUse], unit: 'MB' },
      { measure: `Memory of the tab ${FULL}`, samples: [memoryWhenFull], unit: 'MB' },
      { measure: `Memory of the tab ${used}`, samples: [memoryAtLast], unit: 'MB' },
      { measure: `Times more memory ${used}`, samples: [memoryAtLast / memoryAtFirst], unit: '×', atMost: 1.5 },
    ]
  })
}

/** Presses Call again as soon as the page shows an answer. The SQL server has no rate limit. */
async function callOverAndOver(page: Page, times: number) {
  await fill(page, query('name, habitat, appearance, behavior_ecology FROM monsters ORDER BY random() LIMIT 1')(0))
  await page.getByRole('button', { name: 'Call', exact: true }).evaluate(async (button: HTMLElement, times) => {
    const result = document.querySelector('[aria-label=Result]')!
    let answered
    // Each answer replaces the panel's body.
    const observer = new MutationObserver(() => answered())
    observer.observe(result, { childList: true })
    for (let call = 0; call < times; call++) {
      await new Promise((resolve) => {
        answered = resolve
        button.click()
      })
      if (!result.textContent.includes('turn-1000')) throw new Error(`Call ${call} gave: ${result.textContent}`)
    }
    observer.disconnect()
  }, times)
}

async function pickOption(page: Page, name: string) {
  await page.getByRole('button', { name: 'Options for the traffic' }).click()
  await page.getByRole('button', { name }).click()
}

/** Text that no frame holds is the worst case, since every frame is read to its end. */
async function timeFilters(page: Page, { repeats }: Bench) {
  const times: number[] = []
  while (times.length < repeats) {
    await pickOption(page, 'Search and filter')
    await pause(page)
    const sight = { text: 'No exchange matches', within: 'Traffic' }
    await page.evaluate((sight) => window['stopwatch'].arm(sight, 'input'), sight)
    await page.getByRole('searchbox', { name: 'Search frames' }).fill(`never sent ${times.length}`)
    times.push(await page.evaluate(() => window['stopwatch'].elapsed))
    await pickOption(page, 'Search and filter')
  }
  return times
}
