import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Page } from '@playwright/test'
import sirv from 'sirv'
import { listen } from '../../../src/cli/site.ts'
import { pack } from '../../../src/features/router/pack.ts'
import { button, result, switchTo } from '../../browser/explore-page.ts'
import type { Bench } from '../group.ts'
import { fill, inNewTab, inRunningApp, lookUp, timeCall } from '../tab.ts'
import { renderersOf, runCapped, type Trial } from './capped.ts'
import { unrulyServer } from './unruly-server.ts'

async function inApp(bench: Bench, prepare: (page: Page) => Promise<Trial['provoke']>) {
  return inRunningApp(bench, async (page) => {
    const provoke = await prepare(page)
    return runCapped(await renderersOf(page), {
      provoke,
      next: () => timeCall(page, lookUp(bench.dataset.monsters[0])),
    })
  })
}

export const deepLink = (bench: Bench) =>
  inApp(bench, async (page) => async () => {
    const args = `{"sql":${'['.repeat(4_000)}${Array(40_000).fill(0).join()}${']'.repeat(4_000)}}`
    const hash = `#/explore?z=${pack({ server: 'sql', tool: 'query', args })}`
    await page.evaluate((hash) => (location.hash = hash), hash)
    await page.getByText('nested more than').waitFor()
  })

export const greedySql = (sql: string, refusal: RegExp) => (bench: Bench) =>
  inApp(bench, async (page) => {
    await fill(page, { server: 'sql', tool: 'query', args: { sql }, shows: '' })
    return async () => {
      await button(page, 'Call').click()
      await result(page).getByText(refusal).first().waitFor()
    }
  })

type Unruly = Awaited<ReturnType<typeof unrulyServer>>
const choose = (page: Page, tool) => button(page.getByRole('region', { name: 'What the server offers' }), tool).click()

async function call(page: Page, tool) {
  await choose(page, tool)
  await button(page, 'Call').click()
}
const answered = (page: Page, tool) => result(page).getByText(`Answered ${tool}`).first().waitFor()

const withUnruly = (provoke: (page: Page, server: Unruly) => Promise<number | void>) => (bench: Bench) =>
  inRunningApp(bench, async (page) => {
    const server = await unrulyServer()
    try {
      await switchTo(page, 'URL')
      await page.getByLabel('Address').fill(`${server.url}mcp`)
      await button(page, 'Connect').click()
      await choose(page, 'hello')
      const next = () => call(page, 'hello').then(() => answered(page, 'hello'))
      return await runCapped(await renderersOf(page), { provoke: () => provoke(page, server), next })
    } finally {
      await server.close()
    }
  })

export const hugeForm = withUnruly(async (page) => {
  await choose(page, 'tree')
  await page.getByRole('region', { name: 'Request', exact: true }).getByText('trunk').first().waitFor()
})

export const endlessResponse = withUnruly(async (page, server) => {
  await call(page, 'endless')
  await server.hungUp
  await button(page, 'Stop').waitFor({ state: 'hidden' })
})

export const listChanges = (tool: 'burst' | 'restless') =>
  withUnruly(async (page, server) => {
    const began = performance.now()
    await call(page, tool)
    await answered(page, tool)
    return Math.max(performance.now(), await server.lastListAt()) - began
  })

export async function stalledDownload({ browser, dist, dataset }: Bench) {
  const files = sirv(dist)
  let stalledAt: number | undefined
  const host = await listen((request, response) => {
    if (stalledAt || !request.url!.includes('postgres-wasm')) return files(request, response)
    const file = readFileSync(join(dist, request.url!))
    stalledAt = performance.now()
    response.write(file.subarray(0, file.length / 2))
  })

  async function measure(page: Page) {
    await page.goto(`${host.url}#/explore`, { waitUntil: 'domcontentloaded' })
    const retry = button(page, 'Retry')
    return runCapped(await renderersOf(page), {
      provoke: () => retry.waitFor().then(() => performance.now() - stalledAt!),
      next: () => retry.click().then(() => timeCall(page, lookUp(dataset.monsters[0]))),
    })
  }
  return inNewTab(browser, measure, { serviceWorkers: 'block' }).finally(() => host.close())
}
