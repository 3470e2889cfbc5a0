import type { McpServer } from '@modelcontextprotocol/server'
import { z } from 'zod'
import { answer, READS, type Context } from '../context.ts'
import { envelope } from '../envelope.ts'
import { choice, reason, several } from '../inputs.ts'
import { findMonster, Monster, PART_NAMES, partsOf, ratingsNote } from '../monster.ts'
import { monsterName, noSuchMonster } from '../names.ts'
import { search } from '../search.ts'

const USUAL = ['basics', 'weaknesses'] as const

export const getMonsterByName = (server: McpServer, { bestiary, dbFor }: Context) =>
  server.registerTool(
    'getMonsterByName',
    {
      title: 'Look up a monster',
      description: 'Read an entry. basics: type, home, rarity, size. ratings: keywords, abilities, flaws.',
      inputSchema: z.strictObject({
        name: monsterName.describe('Its name'),
        parts: several(choice([...PART_NAMES, 'all']), 10)
          .optional()
          .describe('Default: basics, weaknesses'),
        reason,
      }),
      outputSchema: envelope(Monster.partial().required({ name: true })),
      annotations: READS,
      _meta: {
        'mcp-playground/examples': [
          { label: bestiary.first.name, arguments: { name: bestiary.first.name } },
          { label: bestiary.second.name, arguments: { name: bestiary.second.name } },
          { label: 'A misspelt name', arguments: { name: bestiary.first.name.replace(/(?<=^.{3})./, '') } },
        ],
      },
    },
    async ({ name, parts = [] }, ctx) => {
      const db = dbFor(ctx)
      const asked = parts.length > 0 ? parts.flatMap((part) => (part === 'all' ? PART_NAMES : [part])) : USUAL
      const excerpt = (entry?: Monster) => entry && { name: entry.name, ...partsOf(entry, asked) }
      const monster = await findMonster(db, bestiary, name)
      if (!monster)
        return noSuchMonster(db, name, async ([meant, another]) => {
          if (another) return ''
          if (meant) return ` If so: ${JSON.stringify(excerpt(await findMonster(db, bestiary, meant)))}`
          // The name may be that of a specimen or a person in some entry.
          const mentions = (await search(db, `"${name}"`)).slice(0, 3)
          return mentions.map(({ name, why }) => ` ${name} has it in ${why[0]}`).join('')
        })

      const data = excerpt(monster)
      const wholeEntry = {
        tool: 'getMonsterByName',
        arguments: { name: monster.name, parts: ['all'] },
        why: 'The rest',
      }
      return answer({
        data,
        summary: `${monster.name} (${monster.kind}) lives in ${monster.biome}.${data?.heightMetres === null ? ' It has no fixed height.' : ''}${ratingsNote(asked)}`,
        next: parts.length > 0 ? [] : [wholeEntry],
        source: bestiary.source,
      })
    },
  )
