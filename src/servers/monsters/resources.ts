import { ResourceNotFoundError, ResourceTemplate, type McpServer } from '@modelcontextprotocol/server'
import { z } from 'zod'
import type { Database } from '../../db/database.ts'
import type { Bestiary, Vocabulary } from './bestiary.ts'
import { drawCard } from './card.ts'
import { findMonster, Monster } from './monster.ts'
import { completeName, monsterName } from './names.ts'

const QUERY_TIPS = `# Using this server

- With a name, call getMonsterByName for the parts that you need. Case, spaces and hyphens do not matter.
- With only a description, call searchMonsters. Any word may match, so add synonyms. Put a phrase in quotes.
- To filter by home, rarity, strength or weakness, or to rank, call findMonsters. Its summary gives the total.
- Both take show, which adds parts of each entry. To read several monsters at once, search for their names.
- To count by group, call countMonsters, or listSightings. ragmonsters://taxonomy explains the enums.
- To page, repeat the call with nextCursor as the cursor and the same filter, until nextCursor is null.
- No tool tells reporters apart. Say so rather than guess.
- Each entry of "next" is a call that you can make as it stands.
`

export function registerResources(server: McpServer, bestiary: Bestiary, db: Database) {
  const document = (name: string, uri: string, mimeType: string, description: string, text: () => string) =>
    server.registerResource(name, uri, { mimeType, description }, () => ({
      contents: [{ uri, mimeType, text: text() }],
    }))
  const credit = `\nSource: ${[bestiary.source, bestiary.url].filter(Boolean).join(', ')}\n`
  const labels = ({ codes, labelOf }: Vocabulary) => codes.map((value) => ({ value, label: labelOf(value) }))

  document(
    'Monster schema',
    'ragmonsters://schema/Monster',
    'application/schema+json',
    'The fields of a monster.',
    () => JSON.stringify(z.toJSONSchema(Monster)),
  )
  document(
    'Query tips',
    'ragmonsters://docs/query-tips',
    'text/markdown',
    'Which tool to use when.',
    () => QUERY_TIPS + credit,
  )
  document('Taxonomy', 'ragmonsters://taxonomy', 'application/json', 'Every type, habitat and rarity.', () =>
    JSON.stringify({
      types: labels(bestiary.types),
      habitats: labels(bestiary.habitats),
      rarities: labels(bestiary.rarities),
    }),
  )

  server.registerResource(
    'Ratings card',
    new ResourceTemplate('ragmonsters://images/{monsterId}', {
      list: undefined,
      complete: { monsterId: async (typed) => (await completeName(db, typed)).map((name) => name.toLowerCase()) },
    }),
    {
      mimeType: 'image/svg+xml',
      description: 'A chart of ratings, by name.',
    },
    async ({ href: uri }, { monsterId }) => {
      // URLSearchParams decodes without throwing on a stray percent sign.
      const name = monsterName.safeParse(new URLSearchParams(`id=${String(monsterId)}`).get('id')).data
      const monster = name && (await findMonster(db, bestiary, name))
      // The error repeats the URI, which the caller could make huge.
      if (!monster) throw new ResourceNotFoundError(uri.slice(0, 200))
      const bytes = new TextEncoder().encode(drawCard(monster))
      return { contents: [{ uri, mimeType: 'image/svg+xml', blob: btoa(String.fromCharCode(...bytes)) }] }
    },
  )
}
