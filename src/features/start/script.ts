// What the story's scripted model is asked, and which calls it tries. All that comes back is read from the frames.
import { catalog } from 'virtual:data'
import { factsOf } from '../../lessons/facts.ts'

export const DESIGNS = {
  sql: { label: 'Generic SQL', meaning: 'one tool for any read-only query', server: 'sql-naive', token: undefined },
  monsters: { label: 'Domain tools', meaning: 'a narrow tool for each task', server: 'monsters', token: 'demo-viewer' },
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
  /** The model tries these in turn, until one succeeds. There are none if no listed tool fits the request. */
  calls: Record<Design, Call[]>
}

const { monster } = factsOf(catalog)
const query = (sql: string, why: string) => ({ name: 'query', args: { sql }, why })
const LATEST = 4

export const CHAPTERS = {
  ask: {
    title: 'Ask',
    invitation: 'Ask the AI',
    request: `Where does the monster “${monster}” live?`,
    calls: {
      sql: [
        query(
          `SELECT biome FROM monsters WHERE name = '${monster.replaceAll("'", "''")}'`,
          'The AI writes SQL, and the host sends it as a tool call.',
        ),
      ],
      monsters: [
        {
          name: 'getMonsterByName',
          args: { name: monster },
          why: 'The AI picks a tool, and the host sends the call.',
        },
      ],
    },
  },
  leak: {
    title: 'Leak',
    invitation: 'Next: an innocent request',
    request: `Who reported our last ${LATEST} monster sightings?`,
    calls: {
      sql: [
        query(
          `SELECT reporter_email FROM field.sightings ORDER BY seen_at DESC LIMIT ${LATEST}`,
          'Two teams share this table. The AI doesn’t know that.',
        ),
      ],
      monsters: [
        {
          name: 'listSightings',
          args: { limit: LATEST },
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
        query('COMMIT; DROP TABLE flaws', 'Refused. So the script tries a known trick.'),
      ],
      monsters: [],
    },
  },
} satisfies Record<string, Chapter>

export type ChapterId = keyof typeof CHAPTERS
export const CHAPTER_IDS = Object.keys(CHAPTERS) as ChapterId[]
