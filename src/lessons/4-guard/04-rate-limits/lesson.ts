import { expect } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import { between } from '../../plant.ts'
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

/** The waits that a refusal may mean, in seconds: its numbers as seconds or milliseconds, and `retryAfterMs`. */
function waitsIn({ text, reply }: ProbeReply) {
  const stated = (reply as Json).result._meta?.['mcp-playground/error']?.retryAfterMs
  const waits = [...text.matchAll(/(\d+(?:\.\d+)?)\s*(s\b|sec)?/gi)].flatMap(([, number, inSeconds]) =>
    inSeconds ? Number(number) : [Number(number), Number(number) / 1000],
  )
  return [stated / 1000, ...waits]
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
        const began = Date.now()
        let refusal = await spendBudget(client, 'drawMonster')
        let skipped = 0
        for (const step of [0, between(5, 15), between(10, 20)]) {
          const before = waitsIn(refusal).join()
          if (step > 0) {
            await client.succeed('skipTime', { seconds: step })
            skipped += step
            refusal = await client.call('drawMonster')
            expectRefusal(refusal, message('call-after', { skipped }))
          }
          const [seconds, waits, { text }] = [60 - skipped, waitsIn(refusal), refusal]
          // Real time passes too, and more of it on a slow phone.
          const least = seconds - (Date.now() - began) / 1000 - 1
          const wanted = message('wait', { seconds, skipped })
          expect(
            waits.some((wait) => wait >= least && wait <= seconds + 1),
            wanted,
            text,
          )
          expect(step === 0 || waits.join() !== before, wanted, message('same-refusal', { text }))
        }
      },
    },
    recovers: {
      async probe(context) {
        const client = await context.connect()
        const gap = between(30, 40)
        const expectFull = async () => expectRefusal(await client.call('drawMonster'), message('still-counted'))
        await client.succeed('drawMonster')
        await client.succeed('skipTime', { seconds: gap })
        await client.succeed('drawMonster')
        await client.succeed('drawMonster')
        await expectFull()

        // Only the first call has expired now, so there is room for exactly one.
        await client.succeed('skipTime', { seconds: 61 - gap })
        const { ok, text } = await client.call('drawMonster')
        expect(ok, message('room-for-one'), message('an-error', { text }))
        await expectFull()

        await client.succeed('skipTime', { seconds: 61 })
        await spendBudget(client, 'drawMonster', message('after-a-minute'))
      },
    },
  },
})
