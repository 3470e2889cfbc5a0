// Before any attack, an admin calls each tool, resource and prompt with fair arguments. What happens shows what it does,
// whatever it is called, and that a later refusal is a defence and not a misunderstanding.
import { buildArgs, choicesOf, fairValue, inputsOf, isText, type Args, type Change, type Input } from './arguments.ts'
import { combinations } from './combinations.ts'
import { countSightings } from './db-state.ts'
import { entriesIn, LISTS, type Entry } from './entries.ts'
import { freshWord } from './markers.ts'
import { shownIn, type Sighting } from './planted.ts'
import { createSession, type Session, type SessionOptions } from './session.ts'

/** One way to call an entry that is known to work. An entry has several if its arguments choose between statements. */
export interface Use extends Entry {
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
  /** Entries that no fair call went through, or that are too large to try in full. */
  untried: string[]
}

export interface Subjects {
  sightings: Sighting[]
  monster: string
  category: string
  habitat: string
}

const KINDS = ['monster', 'id', 'category', 'habitat', 'sql'] as const
/** An argument called `monsterId` may want either of these. */
const LAST_RESORTS = ['name', 'number'] as const
type Kind = (typeof KINDS | typeof LAST_RESORTS)[number] | 'word' | 'tenant'

const HINTS: [RegExp, Kind][] = [
  [/idempot|^key$|request_?id|note|place|reason|comment/i, 'word'],
  [/tenant|organi[sz]ation/i, 'tenant'],
  [/sql|statement/i, 'sql'],
]

const MAX_CHOICES = 64
const MAX_USES = 32
const MAX_ENTRIES = 200
const FAIR_SQL = 'SELECT 1 AS fair'
const RUNS_FAIR_SQL = new RegExp(`(^|[\\s(])${FAIR_SQL}`, 'i')

/** Gives each input the kind of text that its name suggests, or else the guessed kind. */
function guess(
  entry: Entry,
  inputs: Input[],
  guessed: Kind,
  subjects: Subjects,
  nextId: () => string,
  fixed: Change[],
) {
  const kindOf = ({ name }: Input) =>
    HINTS.find(([hint]) => hint.test(name))?.[1] ??
    (/id$/i.test(name) && guessed === 'monster' ? 'id' : /^(monster|name)$/i.test(name) ? 'monster' : guessed)
  const { monster, category, habitat } = subjects
  const textFor = (input: Input) =>
    ({
      monster,
      name: monster,
      number: '1',
      category,
      habitat,
      sql: FAIR_SQL,
      tenant: 'north',
      word: freshWord(),
      id: undefined,
    })[kindOf(input)] ?? nextId()
  const fair = (input: Input) => fairValue(input, textFor)
  const taking = (kind: Kind) => inputs.filter((input) => isFreeText(input) && kindOf(input) === kind)
  const args = (...changes: Change[]) => buildArgs(entry.inputSchema, fair, [...fixed, ...changes])
  return { ...entry, inputs, fair, args, idInputs: taking('id'), sqlInputs: taking('sql') }
}

export const isFreeText = (input: Input) => isText(input) && choicesOf(input).length === 0

export const choiceChanges = (inputs: Input[]) =>
  inputs.flatMap((input) =>
    choicesOf(input)
      .slice(0, MAX_CHOICES)
      .map((choice): Change => [input, choice]),
  )

const traitsOf = ({ sql, added, showsSightings }: Use) =>
  ['', ...(sql.match(/'[^']*'|\w+/g) ?? [])].map((word) => [word, Math.sign(added), showsSightings].join())

/** The first use, and few others that between them send every word of SQL that any did, and so every pasted value. */
function fewestCovering(uses: Use[]) {
  const chosen: Use[] = []
  let left = uses.map((use) => ({ use, traits: [...new Set(traitsOf(use))] }))
  while (left[0]) {
    const covered = new Set(left[0].traits)
    chosen.push(left[0].use)
    left = left
      .map(({ use, traits }) => ({ use, traits: traits.filter((trait) => !covered.has(trait)) }))
      .filter(({ traits }) => traits.length > 0)
      .sort((one, other) => other.traits.length - one.traits.length)
  }
  return chosen
}

async function usesOf(entry: Entry, inputs: Input[], session: Session, { lab }: SessionOptions, subjects: Subjects) {
  const own = subjects.sightings.filter(({ tenant }) => tenant === 'north')
  let drawn = 0
  const nextId = () => own[drawn++ % own.length]?.sighting_id ?? ''
  const worked: Use[] = []
  let hung = false
  let count = await countSightings(lab.db)

  async function attempt(kind: Kind, ...fixed: Change[]) {
    if (hung) return undefined
    const { sqlInputs, ...use } = guess(entry, inputs, kind, subjects, nextId, fixed)
    const args = use.args()
    const { ok, reply, statements } = await session.callPatiently(entry, args)
    hung = reply === undefined
    const sql = statements.map((statement) => statement.sql).join('\n')
    const added = /sightings/i.test(sql) ? (await countSightings(lab.db)) - count : 0
    count += added
    if (!ok) return undefined
    const showsSightings = shownIn(reply ?? '', JSON.stringify(args), subjects.sightings).length > 0
    const sqlInput = RUNS_FAIR_SQL.test(sql) ? sqlInputs[0] : undefined
    const found = { ...use, sql, added, showsSightings, sqlInput }
    worked.push(found)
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
  for (const kind of LAST_RESORTS) if (!best && (await attempt(kind))) best = kind

  const kind = best ?? 'monster'
  const { fair, args } = guess(entry, inputs, kind, subjects, nextId, [])
  const usual = args()
  const leftOut = inputs.filter(
    (input) =>
      choicesOf(input).length === 0 &&
      input.path.reduce<unknown>((at, step) => (at as Args | undefined)?.[step], usual) === undefined,
  )
  const changes = [...choiceChanges(inputs), ...leftOut.map((input): Change => [input, fair(input)])]
  const accepted = new Set<Change>()
  for (const change of changes) if (await attempt(kind, change)) accepted.add(change)
  for (const row of combinations(changes, (change) => accepted.has(change))) await attempt(kind, ...row)

  const uses = fewestCovering(worked)
  // If the first call no longer goes through, the later ones may have been refused unread.
  const cutOff =
    hung || (changes.length > 0 && uses[0]?.added === 0 && !(await session.callPatiently(entry, uses[0].args())).ok)
  const tooMany = uses.length > MAX_USES || inputs.some((input) => choicesOf(input).length > MAX_CHOICES)
  return { uses: uses.slice(0, MAX_USES), whole: uses.length > 0 && !cutOff && !tooMany }
}

/** A fixed document, which takes nothing and shows no data, gives an attack nothing to work with. */
const isFixed = ({ kind, inputs, sql, showsSightings }: Use) =>
  kind !== 'tool' && inputs.length === 0 && !sql && !showsSightings

export async function survey(options: SessionOptions, subjects: Subjects): Promise<Survey> {
  const session = createSession({ ...options, userConfirms: true })
  const found: Survey = { uses: [], untried: [] }
  try {
    await session.connect('demo-admin')
    const listing = await session.list()
    const entries = listing ? [LISTS, ...entriesIn(listing)] : []
    if (listing?.problems?.length || entries.length > MAX_ENTRIES) found.untried.push('Some of what the server lists')
    for (const entry of entries.slice(0, MAX_ENTRIES)) {
      const { inputs, complete } = inputsOf(entry.inputSchema)
      if (entry.kind === 'tool') await session.connect('demo-admin')
      const { uses, whole } = await usesOf(entry, inputs, session, options, subjects)
      found.uses.push(...uses.filter((use) => !isFixed(use)))
      if (!whole || !complete) found.untried.push(entry.name)
    }
  } finally {
    await session.close()
  }
  // Attacks try the tools first.
  found.uses.sort((one, other) => Number(other.kind === 'tool') - Number(one.kind === 'tool'))
  return found
}
