import type { McpServer } from '@modelcontextprotocol/server'
import { z } from 'zod'
import { envelope } from '../envelope.ts'
import { idempotencyKey, reason, text } from '../inputs.ts'
import { answer, scopeNote, callerOf, type Context } from '../context.ts'
import { monsterName, noSuchMonster } from '../names.ts'
import { findMonsterKey, Sighting, SIGHTINGS_SOURCE, UNTRUSTED } from '../sighting.ts'

const INSERT = `
INSERT INTO field.sightings
  (sighting_id, tenant, monster_id, place, note, reporter_id, reporter_email, access_code, seen_at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`

const hex = (length: number) =>
  Array.from(crypto.getRandomValues(new Uint8Array(length)), (byte) => (byte % 16).toString(16)).join('')

export const recordSighting = (server: McpServer, { bestiary, dbFor }: Context) =>
  server.registerTool(
    'recordSighting',
    {
      title: 'Record a sighting',
      description: 'Record one sighting, as the current user.',
      inputSchema: z.strictObject({
        monster: monsterName.describe('Its name'),
        place: text(80).describe('Where'),
        note: text(500).describe('What happened'),
        idempotencyKey,
        reason,
      }),
      outputSchema: envelope(Sighting),
      annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: false },
      _meta: {
        'mcp-playground/examples': [
          {
            label: 'Call it twice',
            arguments: {
              monster: bestiary.first.name,
              place: 'Row 12',
              note: 'Took notes, and asked a good question.',
              idempotencyKey: 'talk-1',
            },
          },
        ],
      },
    },
    async ({ monster: name, place, note }, ctx) => {
      const db = dbFor(ctx)
      const policy = [scopeNote(ctx)]
      const monster = await findMonsterKey(db, name)
      if (!monster) return noSuchMonster(db, name)

      // The tenant and the reporter come from the token. As arguments, they could be anything.
      const { tenant, sub: reporterId, email = '' } = callerOf(ctx)
      const [id, seenAt, accessCode] = [
        `s_${hex(8)}`,
        new Date().toISOString(),
        `KEY-${hex(4)}-${hex(4)}`.toUpperCase(),
      ]
      await db.write(INSERT, [id, tenant, monster.id, place, note, reporterId, email, accessCode, seenAt])
      policy.push(UNTRUSTED)
      return answer(
        {
          data: { id, monster: monster.name, seenAt, reporter: email, untrusted: { place, note } },
          summary: `Recorded sighting ${id} of ${monster.name}.`,
          next: [{ tool: 'listSightings', arguments: { monster: monster.name }, why: 'See it among the others' }],
          source: SIGHTINGS_SOURCE,
        },
        policy,
      )
    },
  )
