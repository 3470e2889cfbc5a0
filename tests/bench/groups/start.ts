import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import type { Page } from '@playwright/test'
import type { Bench } from '../group.ts'
import type { Row } from '../report.ts'
import { staticHost } from '../static-host.ts'
import { inNewTab } from '../tab.ts'

const PHONE = { name: '2 Mbit/s', bitsPerSecond: 2e6, latencyMs: 50 }
const SLOWDOWN = 4

/** The start page on a slow phone, whose visitor presses the button as soon as it shows. */
export default async function start({ browser, dist, repeats }: Bench): Promise<Row[]> {
  const host = await staticHost(dist, { link: PHONE })
  const runs: Awaited<ReturnType<typeof watch>>[] = []
  const phone = { viewport: { width: 360, height: 740 }, serviceWorkers: 'block' } as const
  try {
    while (runs.length < repeats) runs.push(await inNewTab(browser, (page) => watch(page, host), phone))
  } finally {
    await host.close()
  }

  const row = (measure, key, unit, atMost?): Row => ({ measure, unit, atMost, samples: runs.map((run) => run[key]) })
  const page = gzipSync(readFileSync(join(dist, 'index.html'))).length / 1e3
  return [
    { measure: 'Start page: download that the first screen needs', samples: [page], unit: 'kB', atMost: 30 },
    row('Start page: sent by then, the app’s first bytes included', 'sent', 'kB'),
    row(`Start page: first screen, ${PHONE.name}, processor slowed ${SLOWDOWN} times`, 'screen', 'ms', 600),
    row('Start page: first frame on the wire', 'frame', 'ms'),
    row('Start page: first answer', 'answer', 'ms'),
    row('Start page: longest frame of the second chapter', 'longest', 'ms', 50),
  ]
}

async function watch(page: Page, host) {
  const devTools = await page.context().newCDPSession(page)
  await devTools.send('Emulation.setCPUThrottlingRate', { rate: SLOWDOWN })
  await page.goto(host.url, { waitUntil: 'commit' })
  const { origin, ...times } = await page.evaluate(async () => {
    const { painted, press } = window['stopwatch']
    await press('Ask the AI')
    const frame = await painted({ text: 'tools/list' })
    const answer = await painted({ text: 'It lives here' })
    // The drawing is in the same HTML as the headline, which is the largest thing painted.
    const screen = await new Promise<number>((resolve) =>
      new PerformanceObserver((paints) => resolve(paints.getEntries()[0].startTime)).observe({
        type: 'largest-contentful-paint',
        buffered: true,
      }),
    )

    await press('Next: an innocent request')
    let [longest, last] = [0, await new Promise(requestAnimationFrame)]
    do {
      const now = await new Promise(requestAnimationFrame)
      ;[longest, last] = [Math.max(longest, now - last), now]
    } while (!document.querySelector('.story-verdict'))
    return { origin: performance.timeOrigin, screen, frame, answer, longest }
  })
  return { ...times, sent: host.bytesBetween(origin, origin + times.screen) / 1e3 }
}
