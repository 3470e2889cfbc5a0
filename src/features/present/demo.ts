import { catalog } from 'virtual:data'
import { factsOf } from '../../lessons/facts.ts'
import type { ExploreTarget } from '../../lessons/scene.ts'

/** The fields of a frame to show, by path, and the one that matters. In an array, a step is an index or a name. */
export interface Focus {
  keep: string[]
  mark: string
}

/** One step of the demo. Each beat describes its whole set-up, so the speaker can jump to it from anywhere. */
export type Beat = { say: string } & (
  | { show: 'frame'; method: string; from: 'client' | 'server'; focus?: Focus; spot: ExploreTarget }
  | { show: 'answer'; spot: ExploreTarget; columns?: string[]; afterEscape?: true }
  | { show: 'trace' | 'burst'; spot: ExploreTarget }
  | { show: 'tools' | 'lanes' | 'scores' | 'reach' | 'growth' | 'verdict' }
)

const { monster } = factsOf(catalog)

export const QUESTION = 'weak-against'
const LOOK_UP = { server: 'monsters', tool: 'getMonsterByName', args: { name: monster } } as const
export const ESCAPE = { server: 'sql', naive: true, tool: 'query', args: { sql: 'COMMIT; DROP TABLE flaws' } } as const
const SIGHTINGS = { tool: 'listSightings', args: { limit: 3 } }
const SECRETS = 'SELECT tenant, reporter_email, access_code\nFROM field.sightings ORDER BY seen_at DESC LIMIT 3'
const LISTED = 'result.tools.listMonstersByType'
const RESULT = 'result.structuredContent'

export const SCENES: { id: string; title: string; beats: Beat[] }[] = [
  {
    id: 'discover',
    title: 'Discover',
    beats: [
      { say: 'A server says what it offers', show: 'frame', method: 'server/discover', from: 'server', spot: {} },
      { say: 'One database, two designs', show: 'tools' },
      {
        say: 'The schema is all that the model knows',
        show: 'frame',
        method: 'tools/list',
        from: 'server',
        focus: {
          keep: [`${LISTED}.name`, `${LISTED}.inputSchema.properties.type.enum`],
          mark: 'result.tools.inputSchema.properties.type.enum',
        },
        spot: {},
      },
    ],
  },
  {
    id: 'call',
    title: 'Call',
    beats: [
      { say: 'A call is a name and arguments', show: 'frame', method: 'tools/call', from: 'client', spot: LOOK_UP },
      {
        say: 'Data for programs, a summary for the model',
        show: 'frame',
        method: 'tools/call',
        from: 'server',
        focus: {
          keep: [`${RESULT}.data.name`, `${RESULT}.data.habitat`, `${RESULT}.summary`],
          mark: `${RESULT}.summary`,
        },
        spot: LOOK_UP,
      },
      {
        say: 'A good error says what to try next',
        show: 'answer',
        spot: { tool: 'listMonstersByType', args: { type: 'BEAST' } },
      },
    ],
  },
  {
    id: 'compare',
    title: 'Compare',
    beats: [
      { say: 'The same question, on both servers', show: 'lanes' },
      { say: 'What each answer cost', show: 'scores' },
      { say: 'What each side could have reached', show: 'reach' },
      { say: 'And when the schema grows?', show: 'growth' },
    ],
  },
  {
    id: 'escape',
    title: 'Escape',
    beats: [
      { say: 'One statement, and a role that only reads', show: 'answer', spot: { ...ESCAPE, naive: false } },
      { say: 'Naive server: COMMIT ends read-only', show: 'answer', spot: ESCAPE },
      { say: 'The domain tools break too', show: 'answer', spot: LOOK_UP, afterEscape: true },
      { say: 'With the data restored, they work again', show: 'answer', spot: LOOK_UP },
    ],
  },
  {
    id: 'guards',
    title: 'Guards',
    beats: [
      {
        say: 'Role: a viewer may not write',
        show: 'answer',
        spot: {
          caller: 'demo-viewer',
          tool: 'recordSighting',
          args: { monster, place: 'Row 12', note: 'Took notes.', idempotencyKey: 'talk-1' },
        },
      },
      {
        say: 'Scope and masking: what the north sees',
        show: 'answer',
        spot: { ...SIGHTINGS, caller: 'demo-viewer' },
        columns: ['monster', 'reporter'],
      },
      {
        say: 'The same call from the south: other rows',
        show: 'answer',
        spot: { ...SIGHTINGS, caller: 'demo-other-tenant' },
        columns: ['monster', 'reporter'],
      },
      {
        say: 'Generic SQL knows no caller',
        show: 'answer',
        spot: { server: 'sql', tool: 'query', args: { sql: SECRETS } },
      },
      { say: 'Rate limit: an agent stuck in a loop', show: 'burst', spot: { ...LOOK_UP, caller: 'demo-editor' } },
      { say: 'The trace: one call, through every guard', show: 'trace', spot: { ...SIGHTINGS, caller: 'demo-viewer' } },
    ],
  },
  { id: 'verdict', title: 'Verdict', beats: [{ say: 'So which design wins?', show: 'verdict' }] },
]

/** Every beat in order, with its scene and its number there, from 1. */
export const BEATS = SCENES.flatMap((scene) => scene.beats.map((beat, at) => ({ ...beat, scene, number: at + 1 })))
