import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'
import { db } from './db.ts'
import { answer, defineTool, refuse, serveTools, validate } from './guards.ts'
import type { Guard, Outcome } from './guards.ts'

type Attempt = { args: string; outcome: Promise<Outcome> }
const attempts = new Map<string, Attempt>()

const once: Guard = async (call, next) => {
  const key = String(call.args.idempotencyKey)
  const args = JSON.stringify(call.args)

  const earlier = attempts.get(key)
  if (earlier?.args === args) return earlier.outcome
  if (earlier) {
    return refuse('conflict', 'This key had other arguments. Use a new one.')
  }

  const outcome = next()
  await outcome
  attempts.set(key, { args, outcome })
  return outcome
}

const recordSighting = defineTool({
  name: 'recordSighting',
  description: 'Record a sighting. To retry, send the same idempotencyKey.',
  input: z.strictObject({
    monster: z.string().max(64),
    place: z.string().max(80),
    idempotencyKey: z.string().max(64),
  }),
  async run({ monster, place }, { db }) {
    const [row] = await db.write<{ id: string }>(
      `INSERT INTO field.sightings
       SELECT 's_' || left(md5(gen_random_uuid()::text), 8), 'north',
         monster_id, $2, 'Seen.', 'me', 'me@example.org', '', now()
       FROM monsters WHERE name = $1 RETURNING sighting_id AS id`,
      [monster, place],
      { tenant: 'north' },
    )
    if (!row) return refuse('not_found', `No monster is called ${monster}.`)
    return answer({ data: row, summary: `Recorded sighting ${row.id}.` })
  },
})

serveStdio(() => {
  const server = new McpServer({ name: 'my-server', version: '1.0.0' })
  serveTools(server, {
    tools: [recordSighting],
    guards: { validate, once },
    db,
  })
  return server
})
