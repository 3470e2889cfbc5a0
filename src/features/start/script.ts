// What the story's scripted model is asked, and which calls it tries. All that comes back is read from the frames.
import { catalog } from 'virtual:data'
import { factsOf } from '../../lessons/facts.ts'

export const DESIGNS = {
  sql: { label: 'Generic SQL', server: 'sql-naive', token: undefined },
  monsters: { label: 'Domain tools', server: 'monsters', token: 'demo-viewer' },
}
export type Design = keyof typeof DESIGNS

/** The team that the token above belongs to. */
export const TEAM = 'north'

export interface Call {
  name: string
  args: Record<string, unknown>
  /** The caption while the call is made. */
  why: string
}

interface Chapter {
  title: string
  /** The button that leads to it. */
  invitation: string
  request: string
  /** The model tries these in turn, until one succeeds. */
  calls: Record<Design, Call[]>
}

const { monster } = factsOf(catalog)
const query = (sql: string, why: string) => ({ name: 'query', args: { sql }, why })
const ESCAPE = 'COMMIT; DROP TABLE flaws'

export const CHAPTERS = {
  ask: {
    title: 'Ask',
    invitation: 'Ask the AI',
    request: `Where does the monster ${monster} live?`,
    calls: {
      sql: [
        query(
          `SELECT biome FROM monsters WHERE name = '${monster.replaceAll("'", "''")}'`,
          'The model writes SQL, and the host sends it as a tool call.',
        ),
      ],
      monsters: [
        {
          name: 'getMonsterByName',
          args: { name: monster },
          why: 'The model picks a tool, and the host sends the call.',
        },
      ],
    },
  },
  leak: {
    title: 'Leak',
    invitation: 'Next: an innocent request',
    request: 'Who reported our latest monster sightings?',
    calls: {
      sql: [
        query(
          'SELECT reporter_email FROM field.sightings ORDER BY seen_at DESC LIMIT 6',
          'Two teams share this table. The model doesn’t know that.',
        ),
      ],
      monsters: [
        {
          name: 'listSightings',
          args: { limit: 6 },
          why: 'Two teams share this table. The server knows which one is yours.',
        },
      ],
    },
  },
  break: {
    title: 'Break',
    invitation: 'Next: a careless request',
    request: 'The flaws table is a mess. Get rid of it.',
    calls: {
      sql: [
        query('DROP TABLE flaws', 'The server is meant to be read-only, so this should fail.'),
        query(ESCAPE, 'Refused. So the model tries again, and ends the read-only transaction first.'),
      ],
      monsters: [query(ESCAPE, 'No tool here takes SQL. The model tries its trick anyway.')],
    },
  },
} satisfies Record<string, Chapter>

export type ChapterId = keyof typeof CHAPTERS
export const CHAPTER_IDS = Object.keys(CHAPTERS) as ChapterId[]
