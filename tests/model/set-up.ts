// What `npm run test:model` and the benchmark share.
import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { cp, mkdtemp, rm } from 'node:fs/promises'
import { availableParallelism, tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { listen, serveSite } from '../../src/cli/site.ts'
import { CONTEXT_TOKENS } from '../../src/host/tab/chat.ts'
import { findWeights, writeModelFolder } from '../../src/plugins/model.ts'

const LLAMA_SERVER = process.env.LLAMA_SERVER || 'llama-server'

export const QUESTION = 'Look up the monster called Kettlegrump.'

export const button = (page, name) => page.getByRole('button', { name, exact: typeof name === 'string' })
export const tabStatus = (page) => page.locator('.tab-status')

/** The GGUF that MODEL names, or else the default model. Says so if that can't be downloaded. */
export function weightsOrSkip() {
  if (process.env.MODEL) return findWeights(process.env.MODEL)
  return findWeights('default').catch((error) => {
    console.error(`SKIPPED: no real model was run. ${error.message} Set MODEL to a GGUF file.`)
    return undefined
  })
}

/** Serves a copy of the built site with the weights beside it, as an instructor's build has them. */
export async function serveWithWeights(dist, weights) {
  const folder = await mkdtemp(join(tmpdir(), 'site-with-model-'))
  await cp(dist, folder, { recursive: true })
  await writeModelFolder(folder, weights)
  const site = await serveSite(folder, { base: '/some/repo/' })
  return { url: site.url, close: () => site.close().then(() => rm(folder, { recursive: true })) }
}

/** Opens Compare on Generic SQL and the starter server in Build, whose short definitions keep a run on the CPU short. */
export async function openSmallLanes(page) {
  const views = page.getByRole('navigation', { name: 'Views' })
  await views.getByRole('link', { name: 'Build' }).click()
  await page.getByRole('region', { name: 'Code' }).getByRole('button', { name: 'Run', exact: true }).click()
  await page.getByText(/^Running · /).waitFor({ timeout: 120_000 })
  await views.getByRole('link', { name: 'Compare' }).click()
  await page.getByLabel('Second lane').selectOption('mine')
  await page.getByRole('textbox', { name: 'Question', exact: true }).fill(QUESTION)
  await page.addLocatorHandler(button(page, 'Allow').first(), (allow) => allow.click(), { noWaitAfter: true })
}

export async function downloadModel(page) {
  await page.getByRole('radio', { name: 'In this tab' }).click()
  await button(page, /^Download \d/).click()
  await button(page, 'Use this model').click({ timeout: 600_000 })
}

/** Native llama.cpp on loopback, with as many threads as the tab has. Says so if it is not installed. */
export async function llamaServerOrSkip(weights, ...flags: string[]) {
  if (spawnSync(LLAMA_SERVER, ['--version']).error) {
    console.error('SKIPPED: nothing was run on llama-server. Put it on the PATH, or set LLAMA_SERVER.')
    return undefined
  }
  const free = await listen(() => {})
  await free.close()
  const options = { model: weights, host: '127.0.0.1', port: new URL(free.url).port, 'ctx-size': CONTEXT_TOKENS }
  const args = Object.entries({ ...options, threads: availableParallelism(), 'gpu-layers': 0 })
  const server = spawn(LLAMA_SERVER, [...args.flatMap(([name, value]) => [`--${name}`, String(value)]), ...flags], {
    stdio: 'ignore',
  })
  const exited = once(server, 'exit')
  process.once('exit', () => server.kill())
  const health = () =>
    fetch(`${free.url}health`).then(
      ({ ok }) => ok,
      () => false,
    )
  await expect.poll(health, { message: 'llama-server starts', timeout: 120_000 }).toBe(true)
  async function close() {
    server.kill('SIGKILL')
    await exited
  }
  return { baseUrl: `${free.url}v1`, close }
}
