import { expect } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import type { ProbeReply, ProbeClient } from '../../probe.ts'
import type { Json } from '../../result.ts'
import { expectRefusal } from '../refusal.ts'
import { message, type Message } from '../../message.ts'

const BUDGETS = { drawMonster: 3, countMonsters: 5 }

async function spendBudget(client: ProbeClient, tool: keyof typeof BUDGETS, when?: Message) {
  const budget = BUDGETS[tool]
  for (let count = 1; count <= budget; count++) {
    const { ok, text } = await client.call(tool)
    const answered = message('answered', { count, budget, tool })
    expect(ok, when ? message('answered-when', { answered, when }) : answered, message('an-error', { text }))
  }
  const refusal = await client.call(tool)
  expectRefusal(refusal, message('over-budget', { count: budget + 1, tool }))
  return refusal
}

/** Accepts the wait in seconds or in milliseconds, in the message or as `retryAfterMs`. */
function saysToWait({ text, reply }: ProbeReply, seconds: number) {
  const stated = (reply as Json).result._meta?.['mcp-playground/error']?.retryAfterMs
  const waits = [...text.matchAll(/(\d+(?:\.\d+)?)\s*(s\b|sec)?/gi)].flatMap(([, number, inSeconds]) =>
    inSeconds ? Number(number) : [Number(number), Number(number) / 1000],
  )
  // Allows ten seconds for the real time that passes on a slow phone.
  return [stated / 1000, ...waits].some((wait) => wait > seconds - 10 && wait <= seconds + 1)
}

export default defineLesson({
  scene: { view: 'build', tool: 'drawMonster' },
  tasks: {
    budgets: {
      async probe(context) {
        const client = await context.connect()
        await spendBudget(client, 'drawMonster')
        await spendBudget(client, 'countMonsters', message('whatever-was-used'))
      },
    },
    wait: {
      async probe(context) {
        const client = await context.connect()
        const first = await spendBudget(client, 'drawMonster')
        expect(saysToWait(first, 60), message('wait-60'), first.text)
        await client.succeed('skipTime', { seconds: 40 })
        const later = await client.call('drawMonster')
        expectRefusal(later, message('call-after-40'))
        expect(saysToWait(later, 20), message('wait-20'), later.text)
      },
    },
    recovers: {
      async probe(context) {
        const client = await context.connect()
        await spendBudget(client, 'drawMonster')
        await client.succeed('skipTime', { seconds: 30 })
        expectRefusal(await client.call('drawMonster'), message('call-after-30'))
        await client.succeed('skipTime', { seconds: 31 })
        await spendBudget(client, 'drawMonster', message('after-a-minute'))
      },
    },
  },
})
