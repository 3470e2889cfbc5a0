import { availableParallelism } from 'node:os'
import { basename } from 'node:path'
import { expect } from '@playwright/test'
import { EventSourceParserStream } from 'eventsource-parser/stream'
import {
  button,
  downloadModel,
  llamaServerOrSkip,
  openSmallLanes,
  serveWithWeights,
  tabStatus,
  weightsOrSkip,
} from '../../model/set-up.ts'
import type { Bench } from '../group.ts'
import type { Row } from '../report.ts'
import { tabMemory } from '../tab-memory.ts'
import { inNewTab, timeClick } from '../tab.ts'

const SLOW = { timeout: 900_000 }
const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0)

/** Runs in the page. Notes its long tasks, and each turn on the way to the model's worker and back. */
function spy() {
  const [turns, stalls]: any[] = [(window['turns'] = []), (window['stalls'] = [])]
  new PerformanceObserver((list) => stalls.push(...list.getEntries())).observe({ type: 'longtask' })
  const { postMessage } = MessagePort.prototype
  MessagePort.prototype.postMessage = function (message, ...rest) {
    if (message?.path?.[0] === 'complete') {
      const turn: any = { request: message.argumentList[0].value, began: performance.now() }
      turns.push(turn)
      this.addEventListener('message', ({ data }) => {
        if (data.id === message.id) Object.assign(turn, { ms: performance.now() - turn.began, ...data.value })
      })
    }
    return postMessage.call(this, message, ...(rest as [any]))
  }
}

/** One question in both lanes, then a follow-up, a Stop and Remove. */
async function inTab(page, url) {
  const turns = () => page.evaluate(() => window['turns'])
  const ended = () => expect(page.getByRole('region', { name: 'Score card' })).toBeVisible(SLOW)
  async function followUp(text) {
    await page.getByRole('textbox', { name: 'Follow-up' }).fill(text)
    await button(page, 'Send').click()
  }
  await page.addInitScript(spy)
  await page.goto(`${url}#/compare`)
  await expect(page.getByRole('contentinfo')).toContainText('Ready offline', SLOW)
  await openSmallLanes(page)
  const before = await tabMemory(page, sum)
  await page.evaluate(() => window['stalls'].splice(0))
  await downloadModel(page)
  await button(page, 'Run').click()
  await ended()
  const question = await turns()
  // What follows the last turn is the score card's time, not the model's.
  const until = question.at(-1).began + question.at(-1).ms
  const stalls = await page.evaluate(
    (until) => window['stalls'].flatMap((it) => (it.startTime < until ? it.duration : [])),
    until,
  )
  await followUp('Thank you.')
  await expect.poll(async () => (await turns()).length, SLOW).toBeGreaterThan(question.length)
  await ended()
  const later = (await turns()).slice(question.length)
  console.error(`In the tab: ${await tabStatus(page).innerText()}`)
  const loaded = await tabMemory(page, sum)

  await followUp('1 2 3 4 5 6 7 8 9 0 '.repeat(45))
  await expect(tabStatus(page)).toContainText('reading the prompt', SLOW)
  const stop = await timeClick(button(page, 'Stop'), { text: 'Stopped before an answer' })
  const stoppedAt = await page.evaluate(() => performance.now())
  await expect.poll(async () => (await turns()).at(-1).ms, SLOW).toBeDefined()
  const { began, ms } = (await turns()).at(-1)
  await button(page, /Settings of/).click()
  await button(page, 'Remove').click()
  await button(page, /^Download \d/).waitFor()
  const removed = await tabMemory(page, sum)
  return { question, later, stalls, stop, idle: stop + Math.max(0, began + ms - stoppedAt), before, loaded, removed }
}

/** Sends native llama.cpp the same requests, and has it write as many tokens. */
async function replay(baseUrl, turns) {
  const replayed: any[] = []
  for (const { request, timings } of turns) {
    const body = JSON.stringify({ ...request, stream: true, max_tokens: timings.predicted_n, ignore_eos: true })
    const began = performance.now()
    const response = await fetch(`${baseUrl}/chat/completions`, { method: 'POST', body })
    if (!response.ok) throw new Error(await response.text())
    const turn: any = {}
    for await (const { data } of response
      .body!.pipeThrough(new TextDecoderStream())
      .pipeThrough(new EventSourceParserStream()))
      if (data.includes('"timings"')) turn.timings = JSON.parse(data).timings
    replayed.push({ ...turn, ms: performance.now() - began })
  }
  return replayed
}

const speedsOf = (turns) => ({
  firstToken: turns[0].ms - turns[0].timings.predicted_ms,
  writing: (1000 * sum(turns.map((it) => it.timings.predicted_n))) / sum(turns.map((it) => it.timings.predicted_ms)),
  question: sum(turns.map((it) => it.ms)),
})

/** The model in the tab, beside native llama.cpp on the same weights and threads. It runs once, whatever the repeats. */
export default async function model({ browser, dist }: Bench): Promise<Row[]> {
  const weights = await weightsOrSkip()
  if (!weights) return []
  const site = await serveWithWeights(dist, weights)
  const tab = await inNewTab(browser, (page) => inTab(page, site.url)).finally(site.close)
  const server = await llamaServerOrSkip(weights, '--skip-chat-parsing')
  const native = server && speedsOf(await replay(server.baseUrl, tab.question).finally(server.close))
  const ours = speedsOf(tab.question)
  console.error(`${basename(weights)}, ${availableParallelism()} threads, ${tab.question.length} turns in two lanes.`)

  const row = (measure, value, unit, target = {}): Row => ({ measure, samples: [value], unit, ...target })
  function beside(measure, key, unit) {
    const inTab = row(`${measure}, in the tab`, ours[key], unit)
    if (!native) return [inTab]
    const share = unit === 'ms' ? native[key] / ours[key] : ours[key] / native[key]
    return [
      inTab,
      row(`${measure}, native`, native[key], unit),
      row(`${measure}, share of native speed`, share, '×', { atLeast: 0.5 }),
    ]
  }
  const reread = tab.later.map(({ timings }) => timings.prompt_n / (timings.prompt_n + timings.cache_n))
  return [
    ...beside('Time to the first token', 'firstToken', 'ms'),
    ...beside('Writing', 'writing', 'tokens/s'),
    ...beside('A whole question in two lanes', 'question', 'ms'),
    { measure: 'Share of its prompt that a later turn reads', samples: reread, unit: '×' },
    row('Longest stall over 50 ms, from the download to the last token', Math.max(0, ...tab.stalls), 'ms', {
      atMost: 50,
    }),
    row('Stop, until the page says so', tab.stop, 'ms', { atMost: 1000 }),
    row('Stop, until the engine is idle', tab.idle, 'ms', { atMost: 1000 }),
    row('Memory before the model', tab.before, 'MB'),
    row('Memory with the model', tab.loaded, 'MB'),
    row('Memory after Remove', tab.removed, 'MB'),
  ]
}
