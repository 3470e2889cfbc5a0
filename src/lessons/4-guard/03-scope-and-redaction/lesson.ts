import { expect } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import type { ProbeContext } from '../../probe.ts'
import { policyOf } from '../policy.ts'
import { message } from '../../message.ts'

type Sighting = Record<'sighting_id' | 'note' | 'reporter_email' | 'access_code', string>

const LATEST = 'SELECT * FROM field.sightings ORDER BY seen_at DESC LIMIT 50'
const TOKENS = { south: 'demo-other-tenant', north: 'demo-viewer' }

const askAsEachTenant = (context: ProbeContext) =>
  Promise.all(
    Object.entries(TOKENS).map(async ([tenant, token]) => ({
      tenant,
      answer: await (await context.connect(token)).succeed('listSightings', { limit: 50 }),
      own: await context.sql<Sighting>(LATEST, [], tenant),
    })),
  )

export default defineLesson({
  scene: { view: 'build', tool: 'listSightings', args: { limit: 5 }, caller: 'demo-other-tenant' },
  tasks: {
    scoped: {
      async probe(context) {
        for (const { tenant, answer, own } of await askAsEachTenant(context)) {
          const shown = new Set(answer.text.match(/\bs_[\da-f]{8}\b/g))
          const theirs = own.filter((row) => shown.has(row.sighting_id)).length
          expect(
            theirs === own.length && theirs === shown.size,
            message('own-rows', { tenant, count: own.length }),
            message('rows-shown', { theirs, others: shown.size - theirs }),
          )
        }
      },
    },
    redacted: {
      async probe(context) {
        const tenants = await askAsEachTenant(context)
        const rows = tenants.flatMap(({ own }) => own)
        for (const { text } of tenants.map(({ answer }) => answer))
          for (const { sighting_id: id, note, reporter_email: email, access_code: code } of rows) {
            const leak = [email, code].find((secret) => text.includes(secret))
            const around = leak && text.slice(Math.max(0, text.indexOf(leak) - 30), text.indexOf(leak) + leak.length)
            expect(!leak, message('hidden'), `…${around}`)
            const opening = JSON.stringify(note.slice(0, 30)).slice(1, -1)
            expect(!text.includes(id) || text.includes(opening), message('note-kept', { opening }), text)
          }
      },
    },
    policyNote: {
      async probe(context) {
        for (const { tenant, answer } of await askAsEachTenant(context)) {
          const notes = policyOf(answer)
          expect(
            notes.toLowerCase().includes(tenant),
            message('names-tenant', { tenant }),
            notes || message('no-notes'),
          )
        }
      },
    },
  },
})
