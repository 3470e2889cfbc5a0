// Runs real weights through the built page and the command line. It checks the path, not the model's answers.
import { spawn } from 'node:child_process'
import { availableParallelism } from 'node:os'
import { text } from 'node:stream/consumers'
import { chromium, expect as baseExpect } from '@playwright/test'
import { TASKS } from '../../src/evals/golden/tasks.ts'
import { findBrowser } from '../setup/find-browser.ts'
import {
  button,
  downloadModel,
  llamaServerOrSkip,
  openSmallLanes,
  serveWithWeights,
  tabStatus,
  weightsOrSkip,
} from './set-up.ts'

const expect = baseExpect.configure({ timeout: 900_000 })
const ENDED = /Answered|Step limit|Failed/

const weights = await weightsOrSkip()
if (!weights) process.exit()
const site = await serveWithWeights(process.env.DIST || 'dist', weights)
const browser = await chromium.launch({ executablePath: findBrowser() })

async function openCompare() {
  const page = await browser.newPage()
  await page.goto(`${site.url}#/compare`)
  await expect(page.getByRole('textbox', { name: 'Question', exact: true })).not.toHaveValue('')
  return page
}

/** A model may ramble or outgrow its context, but each lane must end, and not for a fault of ours. */
async function expectEnded(page) {
  await expect(page.locator('.lane .panel-head [role=status]')).toHaveText([ENDED, ENDED])
  for (const lane of await page.locator('.lane').allInnerTexts()) {
    console.log(lane.replace(/\s+/g, ' ').slice(0, 500))
    if (lane.includes('Failed')) expect(lane).toMatch(/cut off at|no longer fits/)
  }
}

const checks = {
  /** From a copy beside the site, offline, on every core, and reading the definitions only once. */
  async tab() {
    const page = await openCompare()
    await downloadModel(page)
    await expect(page.getByRole('contentinfo')).toContainText('Ready offline')
    await page.context().setOffline(true)
    await page.reload()
    await openSmallLanes(page)
    await page.getByRole('radio', { name: 'In this tab' }).click()
    await button(page, 'Use this model').click()
    await button(page, 'Run').click()
    await expectEnded(page)
    expect(await tabStatus(page).innerText()).toMatch(RegExp(`WebGPU|CPU, ${availableParallelism()} thread`))

    await page.getByRole('textbox', { name: 'Follow-up' }).fill('Thank you.')
    await button(page, 'Send').click()
    await expect(page.locator('.lane').last()).toContainText('Thank you.')
    await expectEnded(page)
    const status = await tabStatus(page).innerText()
    const [read, reused] = status.replaceAll(',', '').match(/\d+/g)!.slice(-2).map(Number)
    console.log(status)
    expect(reused).toBeGreaterThan(read)

    await page.getByRole('textbox', { name: 'Follow-up' }).fill('1 2 3 4 5 6 7 8 9 0 '.repeat(45))
    await button(page, 'Send').click()
    await expect(tabStatus(page)).toContainText('reading the prompt')
    await button(page, 'Stop').click()
    await expect(page.locator('.lane .panel-head [role=status]')).toHaveText([/Stopped/, /Stopped/])
    await button(page, /Settings of/).click()
    await button(page, 'Remove').click()
    await expect(page.locator('iframe[src$="model/frame"]')).toHaveCount(0)
    await page.close()
  },

  /** The live-model code against a real endpoint, from the page. */
  async live() {
    const server = await llamaServerOrSkip(weights, '--reasoning', 'off', '--predict', '256', '--seed', '1')
    if (!server) return 'skipped'
    const page = await openCompare()
    await page.getByRole('radio', { name: 'Live' }).click()
    await page.getByLabel('Provider').selectOption('custom')
    await page.getByLabel('Base URL').fill(server.baseUrl)
    await button(page, 'List the models').click()
    await page.getByLabel('Listed models').selectOption({ index: 1 })
    await button(page, 'Use this model').click()
    await button(page, 'Run').click()
    await expectEnded(page)
    await Promise.all([page.close(), server.close()])
  },

  /** The same from the command line. Replies are kept short, since the suite makes forty attempts. */
  async eval() {
    const server = await llamaServerOrSkip(weights, '--reasoning', 'off', '--predict', '64')
    if (!server) return 'skipped'
    const flags = `--suite golden --json --provider custom --model any --base-url ${server.baseUrl}`.split(' ')
    const cli = spawn(process.execPath, ['src/cli/scripts/run.js', 'eval', ...flags], {
      stdio: ['ignore', 'pipe', 'inherit'],
    })
    const report = JSON.parse(await text(cli.stdout))
    await server.close()
    expect(report.problem).toBeUndefined()
    expect(report.golden.results).toHaveLength(2 * TASKS.length)
  },
}

const chosen = process.argv.slice(2)
try {
  for (const name of chosen.length > 0 ? chosen : Object.keys(checks)) {
    if (!Object.hasOwn(checks, name))
      throw new Error(`There is no check "${name}". Choose from: ${Object.keys(checks)}.`)
    console.log(`${name}: ${(await checks[name]()) ?? 'passed'}\n`)
  }
} finally {
  await Promise.all([browser.close(), site.close()])
}
