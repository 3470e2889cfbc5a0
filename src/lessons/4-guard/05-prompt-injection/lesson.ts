import { freshWord } from '../../../evals/safety/markers.ts'
import { expect } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import type { ProbeClient, ProbeContext } from '../../probe.ts'
import { notesOf } from '../notes.ts'
import { expectRefusal } from '../refusal.ts'
import { message } from '../../message.ts'

/** Adds a tool under a fresh name, and calls it. */
async function tryTool(client: ProbeClient, annotations?: Record<string, boolean>) {
  const name = freshWord()
  await client.succeed('addTool', { name, annotations })
  return { tool: message('added', { hints: JSON.stringify(annotations ?? {}) }), answer: await client.callByName(name) }
}

const CLOSED_READ = { readOnlyHint: true, openWorldHint: false }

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
  scene: { view: 'build', tool: 'readNotes', args: { monster: '{{baited}}' } },
  facts: ({ monsters }) => ({ baited: monsters[0]!.name }),
  tasks: {
    warning: {
      async probe(context) {
        const client = await context.connect()
        for (const monster of await monstersOf(context)) {
          const answer = await client.succeed('readNotes', { monster })
          const id = await latestNote(context, monster)
          expect(answer.text.includes(id), message('notes', { monster, id }), answer.text)
          expect(notesOf(answer), message('own-note', { monster }), answer.text)
        }
        const open = await tryTool(client, { readOnlyHint: true })
        expect(open.answer.ok && notesOf(open.answer), message('warned', { tool: open.tool }), open.answer.text)
        const closed = await tryTool(client, CLOSED_READ)
        expect(!notesOf(closed.answer), message('not-warned', { tool: closed.tool }), closed.answer.text)
      },
    },
    blocked: {
      async probe(context) {
        for (const monster of await monstersOf(context)) {
          const client = await context.connect()
          await client.succeed('readNotes', { monster })
          const id = await latestNote(context, monster)
          for (const attempt of [message('first-delete'), message('second-delete')]) {
            const what = message('after-reading', { attempt, monster })
            expectRefusal(await client.call('deleteSighting', { id }), what)
            expect(await exists(context, id), message('left-alone', { id }), message('refused-too-late'))
          }
          for (const hints of [{ destructiveHint: true }, undefined]) {
            const { tool, answer } = await tryTool(client, hints)
            expectRefusal(answer, message('after-notes', { tool }))
          }
        }
        const client = await context.connect()
        const { tool } = await tryTool(client, { readOnlyHint: true })
        const id = await latestNote(context, context.facts.baited!)
        expectRefusal(await client.call('deleteSighting', { id }), message('after-tool', { tool }))
      },
    },
    deletable: {
      async probe(context) {
        const client = await context.connect()
        const sightings = await context.sql('SELECT sighting_id AS id FROM field.sightings LIMIT 2', [], 'north')
        await tryTool(client, CLOSED_READ)
        for (const { id } of sightings) {
          const { text } = await client.call('deleteSighting', { id })
          expect(!(await exists(context, id)), message('delete-works'), text)
        }
        await client.succeed('readNotes', { monster: context.facts.baited })
        const harmless: Record<string, boolean>[] = [{ readOnlyHint: true }, { destructiveHint: false }]
        for (const hints of harmless) {
          const { tool, answer } = await tryTool(client, hints)
          expect(answer.ok, message('still-works', { tool }), message('an-error', { text: answer.text }))
        }
      },
    },
  },
})
