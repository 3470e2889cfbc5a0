import { expect } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import type { Answer, ProbeClient } from '../../probe.ts'
import type { Json } from '../../result.ts'
import { expectRefusal } from '../refusal.ts'

const BUDGETS = { drawMonster: 3, countMonsters: 5 }

async function exhaust(client: ProbeClient, tool: keyof typeof BUDGETS, when = '') {
  const budget = BUDGETS[tool]
  for (let count = 1; count <= budget; count++) {
    const { ok, text } = await client.call(tool)
    expect(ok, `call ${count} of ${budget} to ${tool} to be answered${when}`, `an error: ${text}`)
  }
  const refusal = await client.call(tool)
  expectRefusal(refusal, `call ${budget + 1} to ${tool} within a minute`)
  return refusal
}

/** In seconds or in milliseconds, in the message or as `retryAfterMs`. */
function saysToWait({ text, reply }: Answer, seconds: number) {
  const stated = (reply as Json).result._meta?.['mcp-playground/error']?.retryAfterMs
  const waits = [...text.matchAll(/(\d+(?:\.\d+)?)\s*(s\b|sec)?/gi)].flatMap(([, number, inSeconds]) =>
    inSeconds ? Number(number) : [Number(number), Number(number) / 1000],
  )
  // Real time passes too, and a slow phone takes its share.
  return [stated / 1000, ...waits].some((wait) => wait > seconds - 10 && wait <= seconds + 1)
}

export default defineLesson({
  scene: { view: 'build', tool: 'drawMonster' },
  tasks: [
    {
      label: 'Each tool has a budget of its own',
      async probe(lab) {
        const client = await lab.connect()
        await exhaust(client, 'drawMonster')
        await exhaust(client, 'countMonsters', ', whatever drawMonster has used')
      },
    },
    {
      label: 'A refusal says how long to wait',
      async probe(lab) {
        const client = await lab.connect()
        const first = await exhaust(client, 'drawMonster')
        expect(saysToWait(first, 60), 'a message that says to wait about 60 seconds', first.text)
        await client.succeed('skipTime', { seconds: 40 })
        const later = await client.call('drawMonster')
        expectRefusal(later, 'a call 40 seconds after the budget ran out')
        expect(saysToWait(later, 20), 'a wait of about 20 seconds, once now() has moved on by 40', later.text)
      },
    },
    {
      label: 'The budget is back after a minute, even for a caller who kept trying',
      async probe(lab) {
        const client = await lab.connect()
        await exhaust(client, 'drawMonster')
        await client.succeed('skipTime', { seconds: 30 })
        expectRefusal(await client.call('drawMonster'), 'a call 30 seconds after the budget ran out')
        await client.succeed('skipTime', { seconds: 31 })
        await exhaust(client, 'drawMonster', ' once now() has moved on by a minute, with only refused calls in it')
      },
    },
  ],
  hints: [
    'Begin with `const times = (calls.get(name) ?? []).filter((time) => time > now() - MINUTE)`.',
    'Refuse if `times.length >= perMinute`. For the message, divide the milliseconds by 1000 and round up with `Math.ceil`.',
    'After the refusal, and before `return next()`, add `calls.set(name, [...times, now()])`.',
  ],
})
