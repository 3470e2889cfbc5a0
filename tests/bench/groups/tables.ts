import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Page } from '@playwright/test'
import type { Bench } from '../group.ts'
import { median, type Row } from '../report.ts'
import { fill, inResult, inRunningApp, pause } from '../tab.ts'

const ROWS = 100_000
const STATUSES = ['open', 'paid', 'shipped', 'returned']

function orders(count: number) {
  const row = (id: number) =>
    `${id},Customer ${id % 5003},0${1000 + (id % 9000)},${id % 997}.${10 + (id % 90)},2024-0${1 + (id % 9)}-${10 + (id % 19)},${STATUSES[id % 4]}\n`
  return `id,customer,zip,total,placed,status\n${Array.from({ length: count }, (_, at) => row(at + 1)).join('')}`
}

/** From the drop until the query's answer is painted. Each button is pressed as soon as it shows. */
async function timeDrop(page: Page, path: string, count: number): Promise<number> {
  const sql = "SELECT count(*) || ' orders' FROM orders"
  await fill(page, { server: 'sql', tool: 'query', args: { sql }, shows: '' })
  // The editor's own start is no part of this measure.
  await page.locator('.code-editor-monaco .view-lines').waitFor()
  await pause(page)
  const picker = await page.evaluateHandle(() => Object.assign(document.createElement('input'), { type: 'file' }))
  await picker.setInputFiles(path)
  return picker.evaluate(
    async ({ files }, sight) => {
      const { painted, press } = window['stopwatch']
      const dataTransfer = new DataTransfer()
      dataTransfer.items.add(files![0])
      const start = performance.now()
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }))
      await press('Add 1 table')
      await painted({ text: 'Draft a server from my tables' })
      document.querySelector('dialog')!.close()
      await press('Call')
      return (await painted(sight)) - start
    },
    inResult(`${count} orders`),
  )
}

export default async function tables(bench: Bench): Promise<Row[]> {
  const folder = await mkdtemp(join(tmpdir(), 'mcp-playground-'))
  const path = join(folder, 'orders.csv')
  async function measure(count: number, repeats: number) {
    await writeFile(path, orders(count))
    const samples: number[] = []
    while (samples.length < repeats) samples.push(await inRunningApp(bench, (page) => timeDrop(page, path, count)))
    return samples
  }
  try {
    const small = await measure(ROWS, bench.repeats)
    const large = await measure(10 * ROWS, Math.ceil(bench.repeats / 3))
    return [
      { measure: '100,000 CSV rows, from drop to first query', samples: small, unit: 'ms', atMost: 3_000 },
      {
        measure: 'Ten times the rows, against that',
        samples: large.map((ms) => ms / median(small)),
        unit: '×',
        atMost: 12,
      },
    ]
  } finally {
    await rm(folder, { recursive: true })
  }
}
