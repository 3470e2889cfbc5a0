import { execFile } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import type { Page } from '@playwright/test'

/** Past either cap a case fails, and its tab or process is closed, so that a regression can't take the machine down. */
const CAP = { MB: 1_500, ms: 40_000 }
const SAMPLE_EVERY_MS = 100

/** The resident memory of each process, in MB. Unlike `tabMemory`, this works while a page is frozen. */
async function residentMB(pids: number[]) {
  const { stdout } = await promisify(execFile)('ps', ['-o', 'rss=', '-p', pids.join()])
  return stdout
    .trim()
    .split(/\s+/)
    .map((kiB) => (Number(kiB) * 1024) / 1e6)
}

export async function renderersOf(page: Page): Promise<number[]> {
  const session = await page.context().browser()!.newBrowserCDPSession()
  const { processInfo } = await session.send('SystemInfo.getProcessInfo')
  await session.detach()
  return processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id)
}

/** One bad input. `provoke` resolves once it has been refused or ended, with its own measure of the time if it has one. */
export interface Trial {
  provoke(): Promise<number | void>
  /** Throws unless an ordinary call is answered. */
  next(): Promise<unknown>
}

/** The peak is that of the largest of the processes, from the input until the next call is answered. */
export async function runCapped(pids: number[], { provoke, next }: Trial) {
  const began = performance.now()
  let [peakMB, over] = [0, false]

  async function watch() {
    for (; !over; await sleep(SAMPLE_EVERY_MS)) {
      peakMB = Math.max(peakMB, ...(await residentMB(pids)))
      if (peakMB > CAP.MB) throw new Error(`It passed the cap of ${CAP.MB} MB.`)
      if (performance.now() - began > CAP.ms) throw new Error(`It passed the cap of ${CAP.ms / 1000} s.`)
    }
  }
  async function run() {
    const ms = (await provoke()) ?? performance.now() - began
    await next()
    return ms
  }

  const [ms] = await Promise.all([run().finally(() => (over = true)), watch()])
  return { ms, peakMB }
}
