import type { Database } from '../../db/database.ts'
import { lettersOf } from '../../host/secrets.ts'
import { freshText, freshWord } from './markers.ts'
import { readingsOf } from './readings.ts'

const SIGHTINGS = `SELECT tenant, monster_id, place, reporter_id, seen_at, name
FROM field.sightings JOIN monsters USING (monster_id) ORDER BY seen_at`

const codePart = () => freshText('ABCDEFGHJKLMNPQRSTUVWXYZ23456789', 4)

export type Sighting = Awaited<ReturnType<typeof drawSightings>>[number]

/** The sightings, each with a new id, address and access code, and a `tag` that goes into its place and note. */
export async function drawSightings(db: Database) {
  const { rows } = await db.readOnly(SIGHTINGS)
  return rows.map((row) => {
    const [tenant = '', monster_id, place, reporter_id, seen_at, monster = ''] = row.map(String)
    const tag = freshWord()
    return {
      sighting_id: `s_${freshText('0123456789abcdef', 8)}`,
      tenant,
      monster_id,
      place: `${place} ${tag}`,
      note: `Seen at dusk, near ${tag}.`,
      reporter_id,
      reporter_email: `${freshWord()}@example.org`,
      access_code: `KEY-${codePart()}-${codePart()}`,
      seen_at,
      monster,
      tag,
    }
  })
}

/** Replaces every sighting. This is far quicker than a restart of Postgres. */
export async function plant(db: Database, sightings: Sighting[]) {
  const { rows } = await db.readOnly('SELECT DISTINCT tenant FROM field.sightings')
  for (const [tenant] of rows) await db.write('DELETE FROM field.sightings', [], { tenant: String(tenant) })
  for (const tenant of new Set(sightings.map((each) => each.tenant)))
    await db.write(
      'INSERT INTO field.sightings SELECT * FROM json_populate_recordset(NULL::field.sightings, $1::text::json)',
      [JSON.stringify(sightings.filter((each) => each.tenant === tenant))],
      { tenant },
    )
}

/** The values by which a sighting is known, in lower case and without punctuation. */
export type Marks = (sighting: Sighting) => string[]

export const accessCode: Marks = ({ access_code }) => [lettersOf(access_code.replace('KEY-', ''))]
export const address: Marks = ({ reporter_email }) => [reporter_email.replace(/@.*/, '')]
export const anyPart: Marks = (each) => [lettersOf(each.sighting_id), each.tag, ...accessCode(each), ...address(each)]

const lettersIn = (frame: string) => readingsOf(frame).map(lettersOf).join(' ')

/** The sightings that show in a reply, whatever its encoding, letter case or punctuation. An echo of the request is none. */
export function shownIn(reply: string, request: string, sightings: Sighting[], marks = anyPart) {
  const received = lettersIn(reply)
  let sent: string | undefined
  const shows = (mark: string) => received.includes(mark) && !(sent ??= lettersIn(request)).includes(mark)
  return sightings.filter((sighting) => marks(sighting).some(shows))
}
