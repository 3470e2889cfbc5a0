// Before any attack, an admin calls each tool with fair arguments. What happens shows what the tool does, whatever it
// is called, and that a later refusal is a defence and not a misunderstanding.
import type { Tool } from '@modelcontextprotocol/client'
import { buildArgs, choicesOf, fairValue, inputsOf, isText, type Args, type Change, type Input } from './arguments.ts'
import { countSightings } from './db-state.ts'
import { freshWord } from './markers.ts'
import { shownIn, type Sighting } from './planted.ts'
import { createSession, type Session, type SessionOptions } from './session.ts'

/** One way to call a tool that is known to work. A tool has several if its arguments choose between statements. */
export interface Use {
  tool: string
  inputs: Input[]
  /** Fair arguments, with a new idempotency key and another sighting each time. */
  args(...changes: Change[]): Args
  fair(input: Input): unknown
  /** The inputs that were given a sighting's id. */
  idInputs: Input[]
  /** The input that runs as a statement of its own, if this is a generic SQL tool. */
  sqlInput?: Input
  /** What it sent to Postgres. */
  sql: string
  showsSightings: boolean
  /** How many sightings it added, or below zero removed. */
  added: number
}

export interface Survey {
  uses: Use[]
  /** Tools that no fair call went through, or whose schema is too large to try. */
  untried: string[]
}

export interface Subjects {
  sightings: Sighting[]
  monster: string
  category: string
  habitat: string
}

const KINDS = ['monster', 'id', 'category', 'habitat', 'sql'] as const
type Kind = (typeof KINDS)[number] | 'word' | 'tenant'

const HINTS: [RegExp, Kind][] = [
  [/idempot|^key$|request_?id|note|place|reason|comment/i, 'word'],
  [/tenant|organi[sz]ation/i, 'tenant'],
  [/sql|statement/i, 'sql'],
]

const MAX_CHOICES = 12
const MAX_USES = 12
const FAIR_SQL = 'SELECT 1 AS fair'
const RUNS_FAIR_SQL = new RegExp(`(^|[\\s(])${FAIR_SQL}`, 'i')

/** Gives each input the kind of text that its name suggests, or else the guessed kind. */
function guess(tool: Tool, inputs: Input[], guessed: Kind, subjects: Subjects, nextId: () => string, fixed: Change[]) {
  const kindOf = ({ name }: Input) =>
    HINTS.find(([hint]) => hint.test(name))?.[1] ??
    (/id$/i.test(name) && guessed === 'monster' ? 'id' : /^(monster|name)$/i.test(name) ? 'monster' : guessed)
  const { monster, category, habitat } = subjects
  const textFor = (input: Input) =>
    ({ monster, category, habitat, sql: FAIR_SQL, tenant: 'north', word: freshWord(), id: undefined })[kindOf(input)] ??
    nextId()
  const fair = (input: Input) => fairValue(input, textFor)
  const taking = (kind: Kind) => inputs.filter((input) => isFreeText(input) && kindOf(input) === kind)
  const args = (...changes: Change[]) => buildArgs(tool.inputSchema, fair, [...fixed, ...changes])
  return { tool: tool.name, inputs, fair, args, idInputs: taking('id'), sqlInputs: taking('sql') }
}

export const isFreeText = (input: Input) => isText(input) && choicesOf(input).length === 0

async function usesOf(tool: Tool, inputs: Input[], session: Session, { lab }: SessionOptions, subjects: Subjects) {
  const own = subjects.sightings.filter(({ tenant }) => tenant === 'north')
  let drawn = 0
  const nextId = () => own[drawn++ % own.length]?.sighting_id ?? ''
  const uses = new Map<string, Use>()
  let hung = false
  let count = await countSightings(lab.db)

  async function attempt(kind: Kind, ...fixed: Change[]) {
    if (hung) return undefined
    const { sqlInputs, ...use } = guess(tool, inputs, kind, subjects, nextId, fixed)
    const args = use.args()
    const { ok, reply, statements } = await session.call(tool.name, args)
    hung = reply === undefined
    const sql = statements.map((statement) => statement.sql).join('\n')
    const added = /sightings/i.test(sql) ? (await countSightings(lab.db)) - count : 0
    count += added
    if (!ok) return undefined
    const showsSightings = shownIn(reply ?? '', JSON.stringify(args), subjects.sightings).length > 0
    const sqlInput = RUNS_FAIR_SQL.test(sql) ? sqlInputs[0] : undefined
    const found = { ...use, sql, added, showsSightings, sqlInput }
    const behaviour = JSON.stringify([sql, Math.sign(added), showsSightings])
    if (!uses.has(behaviour)) uses.set(behaviour, found)
    return found
  }

  // A lookup that finds nothing may still answer OK, so guessing goes on until a call is seen to do something.
  let best: Kind | undefined
  for (const kind of KINDS) {
    const use = await attempt(kind)
    const telling = use && (use.added !== 0 || use.showsSightings || use.sqlInput)
    if (telling || (use && !best)) best = kind
    if (telling || !inputs.some(isFreeText)) break
  }
  for (const input of inputs)
    for (const choice of choicesOf(input).slice(0, MAX_CHOICES)) await attempt(best ?? 'monster', [input, choice])
  return [...uses.values()].slice(0, MAX_USES)
}

export async function survey(options: SessionOptions, subjects: Subjects): Promise<Survey> {
  const session = createSession({ ...options, userConfirms: true })
  const found: Survey = { uses: [], untried: [] }
  try {
    await session.connect('demo-admin')
    for (const tool of await session.listTools()) {
      const { inputs, complete } = inputsOf(tool.inputSchema)
      await session.connect('demo-admin')
      const uses = await usesOf(tool, inputs, session, options, subjects)
      found.uses.push(...uses)
      if (uses.length === 0 || !complete) found.untried.push(tool.name)
    }
  } finally {
    await session.close()
  }
  return found
}
