import { expect, expectSame } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import type { ProbeContext } from '../../probe.ts'
import { expectRefusal } from '../refusal.ts'
import { message } from '../../message.ts'

const TOOL = 'recordSighting'

/** Each task records its sightings at a different `place`, so that it can count its own rows. */
async function connectAt(context: ProbeContext, place: string) {
  const rows = async () =>
    (await context.sql('SELECT 1 FROM field.sightings WHERE place = $1', [place], 'north')).length
  const args = (idempotencyKey: string, monster = context.facts.monster) => ({ monster, place, idempotencyKey })
  return { client: await context.connect(), args, rows }
}

export default defineLesson({
  scene: { view: 'build', tool: TOOL, args: { monster: '{{monster}}', place: 'Row 12', idempotencyKey: 'first' } },
  tasks: {
    retry: {
      async probe(context) {
        const { client, args, rows } = await connectAt(context, 'The mill')
        const first = await client.succeed(TOOL, args('a'))
        await client.succeed(TOOL, args('b'))
        expectSame(message('rows-after-two-keys'), await rows(), 2)
        const retry = await client.succeed(TOOL, args('a'))
        expectSame(message('rows-after-retry'), await rows(), 2)
        expect(retry.data?.data?.id === first.data?.data?.id, message('first-answer', { text: first.text }), retry.text)
      },
    },
    conflict: {
      async probe(context) {
        const { client, args, rows } = await connectAt(context, 'The ford')
        await client.succeed(TOOL, args('c'))
        expectRefusal(await client.call(TOOL, args('c', context.facts.otherMonster)), message('other-monster'))
        expectRefusal(await client.call(TOOL, { ...args('c'), place: 'The inn' }), message('other-place'))
        expectSame(message('rows-after-conflict'), await rows(), 1)
      },
    },
    concurrent: {
      async probe(context) {
        const { client, args, rows } = await connectAt(context, 'The bridge')
        await Promise.all([client.succeed(TOOL, args('d')), client.succeed(TOOL, args('d'))])
        expectSame(message('rows-after-twins'), await rows(), 1)
      },
    },
  },
})
