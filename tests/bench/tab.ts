import { fileURLToPath } from 'node:url'
import type { Browser, BrowserContextOptions, Locator, Page } from '@playwright/test'
import type { Monster } from '../../src/dataset/monster.ts'
import type { Bench } from './group.ts'
import { staticHost } from './static-host.ts'

/** Text that is visible in the page, or in the region named by `within`. */
export interface Sight {
  text: string
  within?: string
}

export interface Call {
  server: string
  tool: string
  args: object
  settings?: { transport?: string; revision?: string }
  /** Text that only this call's result holds. */
  shows: string
}

export const inResult = (text: string): Sight => ({ text, within: 'Result' })

export const lookUp = ({ name, weakness }: Monster): Call => ({
  server: 'monsters',
  tool: 'getMonsterByName',
  args: { name },
  // The page can't know this without asking Postgres.
  shows: weakness.slice(0, 40).trim(),
})

/** Runs `measure` in a tab that has an empty cache and the stopwatch. */
export async function inNewTab<T>(
  browser: Browser,
  measure: (page: Page) => Promise<T>,
  options: BrowserContextOptions = {},
) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options })
  try {
    await context.addInitScript({ path: fileURLToPath(new URL('stopwatch.js', import.meta.url)) })
    const page = await context.newPage()
    // A new window keeps Chromium busy with its own interface, which is no part of any page's time.
    await page.waitForTimeout(1_000)
    return await measure(page)
  } finally {
    await context.close()
  }
}

/** Runs `measure` in the app, once that has given a first result. */
export async function inRunningApp<T>({ browser, dist, dataset }: Bench, measure: (page: Page) => Promise<T>) {
  const host = await staticHost(dist)
  async function inApp(page: Page) {
    await page.goto(`${host.url}#/explore`)
    await timeCall(page, lookUp(dataset.monsters.at(-1)!))
    return measure(page)
  }
  try {
    // The offline copy is made once in a browser's life, and would otherwise run beside every measure.
    return await inNewTab(browser, inApp, { serviceWorkers: 'block' })
  } finally {
    await host.close()
  }
}

/** Milliseconds from a real click on `target` until `sight` is painted. */
export async function timeClick(target: Locator, sight: Sight): Promise<number> {
  const page = target.page()
  await page.evaluate((sight) => window['stopwatch'].arm(sight), sight)
  // Held as a finger would, and released at any point between two frames.
  await target.click({ delay: 60 + Math.random() * 17 })
  return page.evaluate(() => window['stopwatch'].elapsed)
}

/** Fills the form through a link, then pauses as a person would, so that this work stays out of the next measure. */
export async function fill(page: Page, { server, tool, args, settings }: Call) {
  const hash = `#/explore?${new URLSearchParams({ server, tool, ...settings })}&args=${encodeURIComponent(JSON.stringify(args))}`
  await page.evaluate((hash) => (location.hash = hash), hash)
  await pause(page)
}

export async function pause(page: Page) {
  await page.waitForTimeout(150)
  await page.evaluate(() => new Promise((idle) => requestIdleCallback(() => idle(null), { timeout: 2_000 })))
}

/** Replaces the code in the editor, which indents by itself. */
export async function typeCode(page: Page, code: string) {
  await page.locator('.code-editor-monaco .view-lines').click()
  await page.keyboard.press('ControlOrMeta+A')
  await page.keyboard.insertText(code.replace(/^ +/gm, ''))
  // Nobody edits and runs again within a second, and the spare worker needs part of one.
  await page.waitForTimeout(1_000)
  await pause(page)
}

export async function timeCall(page: Page, call: Call) {
  await fill(page, call)
  return timeClick(page.getByRole('button', { name: 'Call', exact: true }), inResult(call.shows))
}

/** For each sight, the time from the start of navigation until it was painted, and the bytes sent by then. */
export async function visit(
  page: Page,
  host,
  { sights, press, query = '#/explore' }: { sights: Sight[]; press?: string; query?: string },
) {
  await page.addInitScript(
    ({ sights, press }) => {
      // Init scripts run in no set order, and the stopwatch is one of them.
      window['moments'] = new Promise(requestAnimationFrame).then(() => {
        if (press) void window['stopwatch'].press(press)
        return Promise.all(sights.map(window['stopwatch'].painted))
      })
    },
    { sights, press },
  )
  await page.goto(host.url + query, { waitUntil: 'domcontentloaded' })
  const moments: number[] = await page.evaluate(() => window['moments'])
  const start = await page.evaluate(() => performance.timeOrigin)
  return moments.map((ms) => ({ ms, bytes: host.bytesBetween(start, start + ms) }))
}
