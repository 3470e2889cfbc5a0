import type { Page } from '@playwright/test'
import type { Bench } from '../group.ts'
import type { Row } from '../report.ts'
import { LOOPBACK, staticHost, VENUE } from '../static-host.ts'
import { inNewTab, inResult, lookUp, visit } from '../tab.ts'

export default async function returnVisit(bench: Bench): Promise<Row[]> {
  const rows: Row[] = []
  for (const link of [LOOPBACK, VENUE]) {
    const runs: Awaited<ReturnType<typeof twoVisits>>[] = []
    for (let run = 0; run < bench.repeats; run++)
      runs.push(await inNewTab(bench.browser, (page) => twoVisits(page, bench, link)))

    const row = (measure, unit, read): Row => ({
      measure: `${measure} (first visit: ${link.name})`,
      unit,
      samples: runs.map(read),
    })
    rows.push(
      row('First visit to first result', 'ms', (run) => run.cold),
      { ...row('First result to a complete offline copy', 'ms', (run) => run.copying), atMost: 6_000 },
      row('Download of the visit and its copy', 'MB', (run) => run.bytes / 1e6),
      row('Return visit to first result, no network', 'ms', (run) => run.back),
      { ...row('Times faster than the first visit', '×', (run) => run.cold / run.back), atLeast: 1 },
    )
  }
  return rows
}

async function twoVisits(page: Page, { dist, dataset }: Bench, link) {
  const host = await staticHost(dist, { link })
  // The service worker asks 127.0.0.1 before its copy, as it does no host on the web.
  const site = { ...host, url: host.url.replace('127.0.0.1', 'venue.localhost') }
  const firstResult = { sights: [inResult(lookUp(dataset.monsters[0]).shows)], press: 'Call' }
  const [cold, copied] = await visit(page, site, {
    ...firstResult,
    sights: [...firstResult.sights, { text: 'Ready offline' }],
  }).finally(host.close)

  const context = page.context()
  const next = await context.newPage()
  await page.close()
  await context.setOffline(true)
  // Only the offline copy may answer, and the service worker has to start again, as it would on another day.
  const devTools = await context.newCDPSession(next)
  await devTools.send('Network.clearBrowserCache')
  await devTools.send('ServiceWorker.enable')
  await devTools.send('ServiceWorker.stopAllWorkers')
  await next.waitForTimeout(1_000)
  const [back] = await visit(next, site, firstResult)
  return { cold: cold.ms, copying: copied.ms - cold.ms, bytes: copied.bytes, back: back.ms }
}
