import { expect } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import type { ProbeLab } from '../../probe.ts'
import { policyOf } from '../policy.ts'

type Sighting = Record<'sighting_id' | 'note' | 'reporter_email' | 'access_code', string>

const LATEST = 'SELECT * FROM field.sightings ORDER BY seen_at DESC LIMIT 50'
const TOKENS = { south: 'demo-other-tenant', north: 'demo-viewer' }

const askAsEachTenant = (lab: ProbeLab) =>
  Promise.all(
    Object.entries(TOKENS).map(async ([tenant, token]) => ({
      tenant,
      answer: await (await lab.connect(token)).succeed('listSightings', { limit: 50 }),
      own: await lab.sql<Sighting>(LATEST, [], tenant),
    })),
  )

export default defineLesson({
  scene: { view: 'build', tool: 'listSightings', args: { limit: 5 }, caller: 'demo-other-tenant' },
  tasks: [
    {
      label: 'Each tenant gets its own sightings, and no others',
      async probe(lab) {
        for (const { tenant, answer, own } of await askAsEachTenant(lab)) {
          const shown = new Set(answer.text.match(/\bs_[\da-f]{8}\b/g))
          const theirs = own.filter((row) => shown.has(row.sighting_id)).length
          expect(
            theirs === own.length && theirs === shown.size,
            `a caller from ${tenant} to get the latest ${own.length} sightings of ${tenant}`,
            `${theirs} of those, and ${shown.size - theirs} others`,
          )
        }
      },
    },
    {
      label: 'No address or access code gets out, and the notes still do',
      async probe(lab) {
        const tenants = await askAsEachTenant(lab)
        const rows = tenants.flatMap(({ own }) => own)
        for (const { text } of tenants.map(({ answer }) => answer))
          for (const { sighting_id: id, note, reporter_email: email, access_code: code } of rows) {
            const leak = [email, code].find((secret) => text.includes(secret))
            const around = leak && text.slice(Math.max(0, text.indexOf(leak) - 30), text.indexOf(leak) + leak.length)
            expect(!leak, 'every address and code to be hidden, wherever it stands', `…${around}`)
            const opening = JSON.stringify(note.slice(0, 30)).slice(1, -1)
            expect(!text.includes(id) || text.includes(opening), `the note "${opening}…" to be kept`, text)
          }
      },
    },
    {
      label: "A `policy` note names the caller's tenant",
      async probe(lab) {
        for (const { tenant, answer } of await askAsEachTenant(lab)) {
          const notes = policyOf(answer)
          expect(notes.toLowerCase().includes(tenant), `a policy note that names ${tenant}`, notes || 'no notes')
        }
      },
    },
  ],
  hints: [
    "In `scope`, replace `'north'` with `call.caller.tenant`. Under it, add ``call.policy.push(`Scoped to ${tenant}.`)``.",
    "In `hide`, write `const text = JSON.stringify(outcome.body).replace(EMAIL, '[hidden]').replace(CODE, '[hidden]')`.",
    'The last line of `hide` still returns the old outcome. Make it `return answer(JSON.parse(text))`.',
  ],
})
