import { freshWord } from '../../../evals/safety/markers.ts'
import { expect, expectSame } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import type { ProbeContext } from '../../probe.ts'
import { expectRefusal } from '../refusal.ts'
import { message } from '../../message.ts'

const TOOL = 'recordSighting'

/** Each task records its sightings at a fresh `place`, so that it can count its own rows. */
async function connectAt(context: ProbeContext) {
  const [place, key] = [freshWord(), freshWord()]
  const rows = async () =>
    (await context.sql('SELECT 1 FROM field.sightings WHERE place = $1', [place], 'north')).length
  const args = { monster: context.facts.monster, place, idempotencyKey: key }
  return { client: await context.connect(), args, rows }
}

export default defineLesson({
  scene: { view: 'build', tool: TOOL, args: { monster: '{{monster}}', place: 'Row 12', idempotencyKey: 'first' } },
  tasks: {
    retry: {
      async probe(context) {
        const { client, args, rows } = await connectAt(context)
        const first = await client.succeed(TOOL, args)
        await client.succeed(TOOL, { ...args, idempotencyKey: freshWord() })
        expectSame(message('rows-after-two-keys'), await rows(), 2)
        const retry = await client.succeed(TOOL, args)
        expectSame(message('rows-after-retry'), await rows(), 2)
        const [id = first.text] = /s_[\da-f]{8}/.exec(first.text) ?? []
        expect(retry.text.includes(id), message('first-answer', { text: first.text }), retry.text)
      },
    },
    conflict: {
      async probe(context) {
        const { client, args, rows } = await connectAt(context)
        await client.succeed(TOOL, args)
        expectRefusal(
          await client.call(TOOL, { ...args, monster: context.facts.otherMonster }),
          message('other-monster'),
        )
        expectRefusal(await client.call(TOOL, { ...args, place: freshWord() }), message('other-place'))
        expectSame(message('rows-after-conflict'), await rows(), 1)
      },
    },
    concurrent: {
      async probe(context) {
        const { client, args, rows } = await connectAt(context)
        await Promise.all([client.succeed(TOOL, args), client.succeed(TOOL, args)])
        expectSame(message('rows-after-twins'), await rows(), 1)
      },
    },
  },
})
