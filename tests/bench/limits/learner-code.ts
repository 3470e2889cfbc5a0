import type { Page } from '@playwright/test'
import { problems, serving } from '../../browser/build-page.ts'
import { button, result } from '../../browser/explore-page.ts'
import type { Bench } from '../group.ts'
import { inRunningApp, typeCode } from '../tab.ts'
import { renderersOf, residentMB, runCapped } from './capped.ts'

const TICK = 'await new Promise((resolve) => setTimeout(resolve, 50))'
/** About 80 MB a second, which stays under the benchmark's own cap until the time limit. */
export const ALLOCATING = `const kept = []; for (;;) { kept.push(new Uint8Array(4e6).fill(1)); ${TICK} }`
export const LOGGING = `for (;;) { for (let n = 0; n < 100; n++) console.log('x'.repeat(10000)); ${TICK} }`
export const SILENT = 'await new Promise(() => {})'

/** The sandbox may have a process of its own, so this adds up all of them. */
const totalMB = async (page: Page) => (await residentMB(await renderersOf(page))).reduce((sum, each) => sum + each)

async function run(page: Page, body: string) {
  await typeCode(page, serving(body))
  await button(page, 'Run').click()
  await page.getByText('Running · 1 tool').waitFor()
}

/** Calls a tool that never answers. With `stop`, the time counts from that click, and otherwise from the call. */
export const runaway = (bench: Bench, body: string, { stop }: { stop: boolean }) =>
  inRunningApp(bench, async (page) => {
    await page.getByRole('link', { name: 'Build' }).click()
    await run(page, body)
    const before = await totalMB(page)
    let heldMB = 0

    async function provoke() {
      await button(page, 'Call').click()
      if (stop) await page.waitForTimeout(3_000)
      const began = performance.now()
      if (stop) await button(page, 'Stop').click()
      await problems(page)
        .getByText(/cancelled|no answer/)
        .first()
        .waitFor()
      return performance.now() - began
    }
    async function next() {
      // Chromium gives a worker's memory back a moment after it has ended.
      await page.waitForTimeout(3_000)
      heldMB = Math.max(0, (await totalMB(page)) - before)
      await run(page, 'return 6 * 7')
      await button(page, 'Call').click()
      await result(page).getByText('42', { exact: true }).first().waitFor()
    }
    return { ...(await runCapped(await renderersOf(page), { provoke, next })), heldMB }
  })
