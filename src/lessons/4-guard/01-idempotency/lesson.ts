import { expect, expectSame } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import type { ProbeLab } from '../../probe.ts'
import { expectRefusal } from '../refusal.ts'

const TOOL = 'recordSighting'

/** Each task has a place of its own, by which it counts its rows. */
async function visit(lab: ProbeLab, place: string) {
  const rows = async () => (await lab.sql('SELECT 1 FROM field.sightings WHERE place = $1', [place], 'north')).length
  const args = (idempotencyKey: string, monster = lab.facts.monster) => ({ monster, place, idempotencyKey })
  return { client: await lab.connect(), args, rows }
}

export default defineLesson({
  scene: { view: 'build', tool: TOOL, args: { monster: '{{monster}}', place: 'Row 12', idempotencyKey: 'first' } },
  tasks: [
    {
      label: 'A retry gets the first answer, and only a new key writes again',
      async probe(lab) {
        const { client, args, rows } = await visit(lab, 'The mill')
        const first = await client.succeed(TOOL, args('a'))
        await client.succeed(TOOL, args('b'))
        expectSame('the number of rows after calls with the keys a and b', await rows(), 2)
        const retry = await client.succeed(TOOL, args('a'))
        expectSame('the number of rows after calls with the keys a, b and a', await rows(), 2)
        expect(retry.data?.data?.id === first.data?.data?.id, `the first answer again: ${first.text}`, retry.text)
      },
    },
    {
      label: 'The same key with other arguments is refused',
      async probe(lab) {
        const { client, args, rows } = await visit(lab, 'The ford')
        await client.succeed(TOOL, args('c'))
        expectRefusal(await client.call(TOOL, args('c', lab.facts.otherMonster)), 'a used key with another monster')
        expectRefusal(await client.call(TOOL, { ...args('c'), place: 'The inn' }), 'a used key with another place')
        expectSame('the number of rows after one call and its refused repeats', await rows(), 1)
      },
    },
    {
      label: 'Twins that arrive at the same moment write one row',
      async probe(lab) {
        const { client, args, rows } = await visit(lab, 'The bridge')
        await Promise.all([client.succeed(TOOL, args('d')), client.succeed(TOOL, args('d'))])
        expectSame('the number of rows after two calls at once with one key', await rows(), 1)
      },
    },
  ],
  hints: [
    'Begin with `const earlier = attempts.get(key)`. It is `undefined` when the key is new.',
    "`if (earlier?.args === args) return earlier.outcome`, and then `if (earlier) return refuse('conflict', 'Use a new key.')`.",
    'End with `const outcome = next()`, `attempts.set(key, { args, outcome })` and `return outcome`. There is no `await`.',
  ],
})
