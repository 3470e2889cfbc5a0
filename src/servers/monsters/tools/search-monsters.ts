import type { McpServer } from '@modelcontextprotocol/server'
import { z } from 'zod'
import { answer, READS, type Context } from '../context.ts'
import { envelope } from '../envelope.ts'
import { choice, limit, reason, text } from '../inputs.ts'
import { Monster, PARTS, partsFor, ratingsNote, show, withParts } from '../monster.ts'
import { respell } from '../names.ts'
import { firstOf, nameSome, plural } from '../ranking.ts'
import { search } from '../search.ts'

/** What a monster can do. Its abilities are filed under its keywords. */
const POWERS = ['primaryPower', 'secondaryPower', 'specialAbility', 'keywords']

const Hit = Monster.partial().extend({ name: z.string(), why: z.string().describe('The passages that matched best.') })

export const searchMonsters = (server: McpServer, { bestiary, dbFor }: Context) =>
  server.registerTool(
    'searchMonsters',
    {
      title: 'Search the bestiary',
      description: 'Search whole entries, or read several by name.',
      inputSchema: z.strictObject({
        q: text(120).describe('Any word or "phrase" matches'),
        part: choice(['powers', 'looks', 'behavior', 'discovery', 'specimens']).optional(),
        show,
        limit: limit(5),
        reason,
      }),
      outputSchema: envelope(z.object({ items: z.array(Hit), nextCursor: z.null() })),
      annotations: READS,
      _meta: {
        'mcp-playground/examples': [bestiary.first.biome, bestiary.second.habitat].map((q) => ({
          label: q,
          arguments: { q },
        })),
      },
    },
    async ({ q, part, show, limit }, ctx) => {
      const db = dbFor(ctx)
      const fields = part === 'powers' ? POWERS : part && PARTS[part]
      const exact = await search(db, q, fields)
      const meant = exact.length > 0 ? '' : (await respell(db, q)).map((name) => `"${name}"`).join(' or ')
      const hits = meant ? await search(db, meant, fields) : exact
      const { shown, note } = firstOf(hits, limit)
      const items = shown.map(({ name, why }) => ({ name, why: why.slice(0, 2).join('; ') }))
      const rest = note && ` The rest: ${nameSome(hits.slice(limit).map(({ name }) => name))}.`
      const parts = partsFor(hits.length, show ?? (hits.length === 1 ? ['behavior'] : []))
      const found = `${plural(hits.length, 'match', 'matches')} for ${meant || `"${q}"`}.${note}${rest}${ratingsNote(parts)}`
      const missing = `0 matches for "${q}". No ${part ? `entry's part "${part}"` : 'entry'} has any of these words.`
      return answer({
        data: { items: await withParts(db, bestiary, items, parts), nextCursor: null },
        summary: hits.length === 0 ? missing : meant ? `${missing} With a similar spelling: ${found}` : found,
        next: [],
        source: bestiary.source,
      })
    },
  )
