import { test as base, expect } from '@playwright/test'
import { loadDataset } from '../../src/dataset/load.ts'
import { LIMITS } from '../../src/db/database.ts'

export { expect }

/** The data set that the site was built from: `catalog.about.id`, `catalog.monsters[0].name` and so on. */
export const catalog = await loadDataset(process.env.DATASET)

/** Holds back Postgres's download until the returned function is called. Its start is the slowest part of most tests. */
export async function holdPostgres(page) {
  let release!: () => void
  const held = new Promise<void>((resolve) => (release = resolve))
  await page.context().route(/postgres-wasm/, (route) => held.then(() => route.continue()))
  return release
}

/** For a test that ends a statement itself, which on a busy machine the watchdog would do first. Call it before `goto`. */
export const delayWatchdog = (page) =>
  page.addInitScript((limit) => {
    const { setTimeout } = window
    Object.assign(window, { setTimeout: (run, ms, ...rest) => setTimeout(run, ms === limit ? 60_000 : ms, ...rest) })
  }, LIMITS.statementMs)

interface Allow {
  /** Lets the page reach a server that the test started on loopback. */
  origin(url: string): void
  /** Expects page errors or CSP violations whose message matches. */
  error(pattern: RegExp): void
}

/**
 * Fails on an uncaught error, a CSP violation or a request to another origin, unless the test calls `allow`.
 * The site is under a path, so open it with `page.goto('./')` or `page.goto('./#/explore')`, never with '/'.
 */
export const test = base.extend<{ allow: Allow }>({
  allow: [
    async ({ context, baseURL }, use) => {
      const origins = new Set([new URL(baseURL!).origin])
      const expected: RegExp[] = []
      const errors: string[] = []
      const strayRequests: string[] = []

      context.on('weberror', (event) => errors.push(event.error().stack || String(event.error())))
      context.on('request', (request) => {
        const { protocol, origin, href } = new URL(request.url())
        if (protocol.startsWith('http') && !origins.has(origin)) strayRequests.push(href)
      })
      await context.exposeFunction('reportViolation', (message) => errors.push(message))
      await context.addInitScript(() => {
        addEventListener('securitypolicyviolation', ({ effectiveDirective, blockedURI, sourceFile }) => {
          void window['reportViolation'](`CSP violation: ${effectiveDirective} blocked ${blockedURI} in ${sourceFile}`)
        })
      })

      await use({
        origin(url) {
          const { hostname, origin } = new URL(url)
          expect(hostname, 'tests stay on loopback').toMatch(/^(127\.0\.0\.1|(\w+\.)?localhost|\[::1\])$/)
          origins.add(origin)
        },
        error: (pattern) => void expected.push(pattern),
      })

      const unexpected = errors.filter((error) => !expected.some((pattern) => pattern.test(error)))
      expect.soft(unexpected, 'page errors and CSP violations').toEqual([])
      expect.soft(strayRequests, 'requests to another origin').toEqual([])
    },
    { auto: true },
  ],
})
