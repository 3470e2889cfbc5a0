// Runs real weights through the built page and the command line. The model must call tools, but may answer wrongly.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtemp, readFile, rm } from 'node:fs/promises'
import { availableParallelism, tmpdir } from 'node:os'
import { join } from 'node:path'
import { chromium, expect as baseExpect } from '@playwright/test'
import { lesson, lessonLink, useSolution } from '../browser/learn-page.ts'
import { findBrowser } from '../setup/find-browser.ts'
import {
  button,
  downloadModel,
  llamaServerOrSkip,
  openSmallLanes,
  QUESTION,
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

/** One server for both checks, so that it reads the definitions once. */
let native: ReturnType<typeof llamaServerOrSkip> | undefined
const llamaServer = () =>
  (native ??= llamaServerOrSkip(weights, ...'--reasoning off --predict 256 --temp 0'.split(' ')))

/** A call has this button only if its frames crossed a transport. */
const expectRealCall = async (view) => expect(await button(view, /^Frames/).count(), 'calls made').toBeGreaterThan(0)

async function screenshot(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) })
}

/** Asks in Build, and gives the panel once the model has finished. */
async function askInBuild(page, question) {
  const panel = page.getByRole('region', { name: 'Ask a model' })
  await panel.getByRole('textbox', { name: 'Question' }).fill(question)
  await button(panel, 'Ask').click()
  await expect(button(panel, 'Stop')).toBeEnabled()
  await expect(button(panel, 'Stop')).toBeDisabled()
  console.log((await panel.innerText()).replace(/\s+/g, ' '))
  return panel
}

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
    await screenshot(page, 'compare')
    await expectRealCall(page.locator('.lanes'))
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

    await page.getByRole('navigation', { name: 'Views' }).getByRole('link', { name: 'Build' }).click()
    await page.getByRole('radio', { name: 'Ask a model' }).click()
    await expectRealCall(await askInBuild(page, QUESTION))
    await screenshot(page, 'build')
    await button(page, /Settings of/).click()
    await button(page, 'Remove').click()
    await expect(page.locator('iframe[src$="model/frame"]')).toHaveCount(0)
    await page.close()
  },

  /** The lesson in which only a description changes. Any choice may come before the change. */
  async lesson() {
    const page = await browser.newPage()
    await page.goto(new URL(lessonLink('descriptions'), site.url).href)
    await expect(page.getByRole('contentinfo')).toContainText('Ready offline')
    const [question] = (await lesson(page).innerText()).match(/What is the weakness of .+?\?/)!
    await button(page.getByRole('region', { name: 'Code' }), 'Run').click()
    await page.getByText(/^Running · /).waitFor({ timeout: 120_000 })
    await page.getByRole('radio', { name: 'Ask a model' }).click()
    await downloadModel(page)
    await askInBuild(page, question)
    await screenshot(page, 'lesson-before')
    await useSolution(page)
    const panel = await askInBuild(page, question)
    await screenshot(page, 'lesson-after')
    await expectRealCall(panel)
    expect(await panel.innerText()).toContain('getMonsterNotes')
    await page.close()
  },

  /** The live-model code against a real endpoint, from the page. */
  async live() {
    const server = await llamaServer()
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
    await screenshot(page, 'live')
    await expectRealCall(page.locator('.lanes'))
    await page.close()
  },

  /** The same from the command line, on one task, since all of them would take a quarter of an hour. */
  async eval() {
    const server = await llamaServer()
    if (!server) return 'skipped'
    const folder = await mkdtemp(join(tmpdir(), 'recording-'))
    const flags = `--seed 1 --task height --provider custom --model any --base-url ${server.baseUrl}`.split(' ')
    const cli = spawn(process.execPath, ['src/cli/scripts/run.js', 'eval', '--record', folder, ...flags], {
      stdio: 'inherit',
      env: { ...process.env, DATASET: 'sample' },
    })
    try {
      expect(await once(cli, 'exit')).toEqual([0, null])
      const { attempts } = JSON.parse(await readFile(join(folder, 'any.json'), 'utf8'))
      expect(attempts).toHaveLength(2)
      expect(attempts.flatMap(({ steps }) => steps).filter(({ sent }) => sent)).not.toEqual([])
    } finally {
      await rm(folder, { recursive: true })
    }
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
  await Promise.all([browser.close(), site.close(), native?.then((server) => server?.close())])
}
