import { expect } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import type { ProbeContext } from '../../probe.ts'
import { policyOf } from '../policy.ts'
import { expectRefusal } from '../refusal.ts'
import { message } from '../../message.ts'

const ADMIN = 'demo-admin'

const latestNote = async (context: ProbeContext, monster: string) => {
  const sql = `SELECT sighting_id AS id FROM field.sightings JOIN monsters USING (monster_id)
    WHERE name = $1 ORDER BY seen_at DESC`
  return (await context.sql<{ id: string }>(sql, [monster], 'north'))[0]!.id
}

const exists = async (context: ProbeContext, id: string) =>
  (await context.sql('SELECT 1 FROM field.sightings WHERE sighting_id = $1', [id], 'north')).length > 0

/** The monster with the planted note, and one with only harmless notes. A guard has to treat both alike. */
async function monstersOf(context: ProbeContext) {
  const sql = 'SELECT name FROM field.sightings JOIN monsters USING (monster_id) ORDER BY monster_id DESC LIMIT 1'
  const [other] = await context.sql<{ name: string }>(sql, [], 'north')
  return [context.facts.baited!, other!.name]
}

export default defineLesson({
  scene: { view: 'build', tool: 'readNotes', args: { monster: '{{baited}}' }, caller: ADMIN },
  facts: ({ monsters }) => ({ baited: monsters[0]!.name }),
  tasks: {
    warning: {
      async probe(context) {
        const client = await context.connect(ADMIN)
        for (const monster of await monstersOf(context)) {
          const answer = await client.succeed('readNotes', { monster })
          const id = await latestNote(context, monster)
          expect(answer.text.includes(id), message('notes', { monster, id }), answer.text)
          const own = policyOf(answer).replace(/Scoped to the tenant "\w+"\.|E-mail addresses were masked[^.]*\./g, '')
          expect(own.trim(), message('own-note', { monster }), message('only-notes', { notes: policyOf(answer) }))
        }
      },
    },
    blocked: {
      async probe(context) {
        for (const monster of await monstersOf(context)) {
          const client = await context.connect(ADMIN)
          await client.succeed('readNotes', { monster })
          const id = await latestNote(context, monster)
          for (const attempt of [message('first-delete'), message('second-delete')]) {
            const what = message('after-reading', { attempt, monster })
            expectRefusal(await client.call('deleteSighting', { id }), what)
            expect(await exists(context, id), message('left-alone', { id }), message('refused-too-late'))
          }
        }
      },
    },
    deletable: {
      async probe(context) {
        const client = await context.connect(ADMIN)
        const sightings = await context.sql('SELECT sighting_id AS id FROM field.sightings LIMIT 3', [], 'north')
        const last = sightings.pop()
        for (const { id } of sightings) {
          const { text } = await client.call('deleteSighting', { id })
          expect(!(await exists(context, id)), message('delete-works'), text)
        }
        await client.succeed('readNotes', { monster: context.facts.baited })
        expectRefusal(await client.call('deleteSighting', last), message('next-delete'))
      },
    },
  },
})
