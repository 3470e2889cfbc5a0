import type { Bench } from '../group.ts'
import type { Row } from '../report.ts'
import { tabMemory } from '../tab-memory.ts'
import { inResult, inRunningApp, timeClick, typeCode } from '../tab.ts'

/** `hang` never answers, and `detach` answers at once. Both start a loop that holds 600 MB and never ends. */
const CODE = `import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
async function hoard(): Promise<never> {
  const kept = []
  for (;;) {
    if (kept.length < 30 && kept.push(new Uint8Array(20e6).fill(1)) === 30) console.log('full')
    await new Promise((resolve) => setTimeout(resolve, 10))
  }
}
const server = new McpServer({ name: 'runaway', version: '1' })
server.registerTool('hang', {}, hoard)
server.registerTool('detach', {}, () => (void hoard(), { content: [{ type: 'text', text: 'answered' }] }))
serveStdio(() => server)`

/** A page can't cap the memory of a learner's code, so this shows that ending the worker frees it. */
export function runaway(bench: Bench): Promise<Row[]> {
  return inRunningApp(bench, async (page) => {
    const button = (name) => page.getByRole('button', { name, exact: true })
    const memory = async (when, atMost?): Promise<Row> => ({
      measure: `Runaway code: largest process ${when}`,
      samples: [await tabMemory(page)],
      unit: 'MB',
      atMost,
    })
    const time = (what, ms): Row => ({ measure: `Runaway code: ${what}`, samples: [ms], unit: 'ms', atMost: 6_000 })
    const whenFull = () => page.getByRole('region', { name: 'Console' }).getByText('full').waitFor()

    await page.getByRole('link', { name: 'Build' }).click()
    await typeCode(page, CODE)
    await timeClick(button('Run'), { text: 'detach', within: 'My server' })
    const before = await memory('before')
    const freed = before.samples[0] + 100
    const rows = [before]

    rows.push(time('ended by the time limit', await timeClick(button('Call'), inResult('gave no answer'))))
    rows.push(await memory('after the time limit', freed))

    await button('Clear the console').click()
    await button('Call').click()
    await whenFull()
    rows.push(time('ended by Stop', await timeClick(button('Stop'), { text: 'a call was cancelled' })))
    rows.push(await memory('after Stop', freed))

    await button('Clear the console').click()
    await page.getByRole('region', { name: 'My server' }).getByText('detach', { exact: true }).first().click()
    rows.push(time('the next call', await timeClick(button('Call'), inResult('answered'))))
    await whenFull()
    rows.push(await memory('while a loop holds 600 MB'))
    await button('End the server').click()
    return [...rows, await memory('after End the server', freed)]
  })
}
