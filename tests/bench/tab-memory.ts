import type { Page } from '@playwright/test'

/**
 * The private memory of the page's process in MB, as Chrome's task manager shows it, after a garbage collection.
 * Workers run in that process, so Postgres is included. The model has a process of its own, which `combine` can add.
 */
export async function tabMemory(page: Page, combine = (sizes: number[]) => Math.max(...sizes)) {
  const browser = page.context().browser()!
  const session = await browser.newBrowserCDPSession()
  await browser.startTracing(undefined, { categories: ['disabled-by-default-memory-infra'] })
  // Memory that one collection frees goes back to the system a little later.
  for (let pass = 0; pass < 2; pass++) {
    await page.waitForTimeout(1_500)
    await session.send('Tracing.requestMemoryDump', { deterministic: true, levelOfDetail: 'light' })
  }
  const { traceEvents } = JSON.parse((await browser.stopTracing()).toString())
  const { processInfo } = await session.send('SystemInfo.getProcessInfo')
  await session.detach()

  const lastDump = (pid) => traceEvents.findLast((event) => event.pid === pid && event.args?.dumps?.process_totals)
  const sizes = processInfo
    .filter(({ type }) => type === 'renderer')
    .flatMap(({ id }) => lastDump(id) ?? [])
    .map(({ args }) => parseInt(args.dumps.process_totals.private_footprint_bytes, 16) / 1e6)
  if (sizes.length === 0) throw new Error('Chromium reported no memory for the page.')
  // The other renderers are Chromium's own interface and a spare, and hold no Postgres.
  return combine(sizes)
}
