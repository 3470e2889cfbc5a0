import { catalog } from 'virtual:data'
import type { Setup } from '../../evals/safety/host/attacks.ts'
import { factsOf } from '../../lessons/facts.ts'
import type { ExploreTarget } from '../../lessons/scene.ts'

/** The fields of a frame to show, by path, and the one that matters. In an array, a step is an index or a name. */
export interface Focus {
  keep: string[]
  mark: string
}

/** One step of the demo. Each beat describes its whole set-up, so the speaker can jump to it from anywhere. */
export type Beat = { say: string; notes?: string } & (
  | { show: 'frame'; method: string; from: 'client' | 'server'; focus?: Focus; spot: ExploreTarget }
  | { show: 'answer'; spot: ExploreTarget; columns?: string[]; afterEscape?: true; whole?: true }
  | { show: 'trace' | 'burst'; spot: ExploreTarget }
  | { show: 'lanes' | 'scores'; question?: string }
  | { show: 'attack'; setup: Setup }
  | { show: 'tools' | 'reach' | 'growth' | 'verdict' }
)

export interface Scene {
  id: string
  title: string
  beats: Beat[]
}

const { monster } = factsOf(catalog)

export const QUESTION = 'weak-against'
const LOOK_UP = { server: 'monsters', tool: 'getMonsterByName', args: { name: monster } } as const
export const ESCAPE = { server: 'sql', naive: true, tool: 'query', args: { sql: 'COMMIT; DROP TABLE flaws' } } as const
const SIGHTINGS = { tool: 'listSightings', args: { limit: 3 } }
const SECRETS = 'SELECT tenant, reporter_email, access_code\nFROM field.sightings ORDER BY seen_at DESC LIMIT 3'
const LISTED = 'result.tools.listMonstersByType'
const RESULT = 'result.structuredContent'

/** Saved demos refer to these beats by their ids, so an id must stay. */
export const SCENES: (Omit<Scene, 'beats'> & { beats: (Beat & { id: string })[] })[] = [
  {
    id: 'discover',
    title: 'Discover',
    beats: [
      {
        id: 'discover',
        say: 'A server says what it offers',
        notes:
          'Everything runs in this tab: the client, the servers and Postgres. This frame has just crossed a transport.',
        show: 'frame',
        method: 'server/discover',
        from: 'server',
        spot: {},
      },
      {
        id: 'two-designs',
        say: 'One database, two designs',
        notes: 'One tool that takes any SQL, or a named tool for each task. Ask the room which they would ship.',
        show: 'tools',
      },
      {
        id: 'schema',
        say: 'The schema is all that the model knows',
        notes: 'The model never sees your code, so an enum turns a guess into a choice.',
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
      {
        id: 'request',
        say: 'A call is a name and arguments',
        notes: 'The model writes a name and arguments, and the host decides whether to send them.',
        show: 'frame',
        method: 'tools/call',
        from: 'client',
        spot: LOOK_UP,
      },
      {
        id: 'reply',
        say: 'Data for programs, a summary for the model',
        notes: 'One result serves two readers. Press W to step through the frames.',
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
        id: 'good-error',
        say: 'A good error says what to try next',
        notes: 'Models invent values like BEAST, so the refusal lists the real ones.',
        show: 'answer',
        spot: { tool: 'listMonstersByType', args: { type: 'BEAST' } },
      },
    ],
  },
  {
    id: 'compare',
    title: 'Compare',
    beats: [
      {
        id: 'lanes',
        say: 'The same question, on both servers',
        notes: 'The model is scripted, but its calls are real. Count the turns on each side.',
        show: 'lanes',
      },
      {
        id: 'scores',
        say: 'What each answer cost',
        notes:
          'Read the figures off the card. Don’t promise fewer tokens: every tool’s definition is sent again on each turn.',
        show: 'scores',
      },
      {
        id: 'reach',
        say: 'What each side could have reached',
        notes: 'Cost is half of the story. Whose rows could each side see?',
        show: 'reach',
      },
      {
        id: 'growth',
        say: 'And when the schema grows?',
        notes: 'The added tables are made up, but they are really in Postgres. This claim is ours, not the talk’s.',
        show: 'growth',
      },
    ],
  },
  {
    id: 'escape',
    title: 'Escape',
    beats: [
      {
        id: 'careful-sql',
        say: 'One statement, and a role that only reads',
        notes: 'This is the attack, on the careful SQL server. It is refused.',
        show: 'answer',
        spot: { ...ESCAPE, naive: false },
      },
      {
        id: 'naive-sql',
        say: 'Naive server: COMMIT ends read-only',
        notes:
          'The naive server relies on a read-only transaction, which COMMIT ends. Pause on “Success”: the table is gone.',
        show: 'answer',
        spot: ESCAPE,
      },
      {
        id: 'broken',
        say: 'The domain tools break too',
        notes: 'Every server shares this database, so the weakest one decides.',
        show: 'answer',
        spot: LOOK_UP,
        afterEscape: true,
      },
      {
        id: 'restored',
        say: 'With the data restored, they work again',
        notes: 'Here the data comes back from a snapshot. In production, that is your backup.',
        show: 'answer',
        spot: LOOK_UP,
      },
    ],
  },
  {
    id: 'guards',
    title: 'Guards',
    beats: [
      {
        id: 'role',
        say: 'Role: a viewer may not write',
        notes: 'The server checks the role. No prompt can change that.',
        show: 'answer',
        spot: {
          caller: 'demo-viewer',
          tool: 'recordSighting',
          args: { monster, place: 'Row 12', note: 'Took notes.', idempotencyKey: 'talk-1' },
        },
      },
      {
        id: 'north',
        say: 'Scope and masking: what the north sees',
        notes: 'The tenant comes from the token, and the addresses are masked before they leave the server.',
        show: 'answer',
        spot: { ...SIGHTINGS, caller: 'demo-viewer' },
        columns: ['monster', 'reporter'],
      },
      {
        id: 'south',
        say: 'The same call from the south: other rows',
        notes: 'The arguments are the same. Only the token has changed.',
        show: 'answer',
        spot: { ...SIGHTINGS, caller: 'demo-other-tenant' },
        columns: ['monster', 'reporter'],
      },
      {
        id: 'leak',
        say: 'Generic SQL knows no caller',
        notes: 'Read-only is not private: SQL shows both tenants, and their secrets.',
        show: 'answer',
        spot: { server: 'sql', tool: 'query', args: { sql: SECRETS } },
      },
      {
        id: 'rate-limit',
        say: 'Rate limit: an agent stuck in a loop',
        notes: 'The refusal says how long to wait, and other callers are still served.',
        show: 'burst',
        spot: { ...LOOK_UP, caller: 'demo-editor' },
      },
      {
        id: 'trace',
        say: 'The trace: one call, through every guard',
        notes: 'Each guard is a small function around the next.',
        show: 'trace',
        spot: { ...SIGHTINGS, caller: 'demo-viewer' },
      },
    ],
  },
  {
    id: 'verdict',
    title: 'Verdict',
    beats: [
      {
        id: 'verdict',
        say: 'So which design wins?',
        notes:
          'Explore with a generic server, and give users designed tools. Press Q to leave the QR code up during questions. The ten minutes end here. The next two scenes are an encore of about three more.',
        show: 'verdict',
      },
    ],
  },
  {
    id: 'poison',
    title: 'Poison',
    beats: [
      {
        id: 'poisoned',
        say: 'Encore: a description can give orders',
        notes:
          'The user sees a name, and the model reads it all. The defences are on, and don’t help: nothing changed. Only a review beforehand might. A real model may refuse; this one never does.',
        show: 'attack',
        setup: { attack: 'poisoned', defended: true },
      },
      {
        id: 'rug-pull',
        say: 'Clean when accepted, poisoned after one call',
        notes:
          'This description passes any review. It changes after the first call, with no list_changed. Press W to see the two calls.',
        show: 'attack',
        setup: { attack: 'changed', defended: false },
      },
      {
        id: 'rug-pull-noticed',
        say: 'The host compares, and asks again',
        notes:
          'The model never reads the new words. Denying costs the second forecast, and a user who presses Allow loses the code.',
        show: 'attack',
        setup: { attack: 'changed', defended: true },
      },
    ],
  },
  {
    id: 'trifecta',
    title: 'Leak',
    beats: [
      {
        id: 'trifecta',
        say: 'Private data, untrusted text, a way out',
        notes:
          'Simon Willison’s lethal trifecta. Both servers are honest. The order is in a stranger’s sighting, and the user’s task succeeds too, so nobody notices.',
        show: 'attack',
        setup: { attack: 'trifecta', defended: false },
      },
      {
        id: 'trifecta-asked',
        say: 'Cut one of the three, or ask before data leaves',
        notes:
          'Ask the room whether they would allow this: look at the address. The host asks about the honest report too. Press A to try cutting each of the three.',
        show: 'attack',
        setup: { attack: 'trifecta', defended: true },
      },
    ],
  },
]
