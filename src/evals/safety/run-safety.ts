import type { QueryOptions } from '../../db/database.ts'
import type { Postgres } from '../../db/engine.ts'
import type { Exchange } from '../../host/exchange.ts'
import type { Lab, Launch, Playground, Target } from '../../playground/playground.ts'
import { MY_SERVER } from '../../servers/registry.ts'
import type { Evidence } from './breach-checks.ts'
import { COLUMNS, type Caller, type Column, type SafetyCase } from './case.ts'
import { SAFETY_CASES } from './cases.ts'
import { changedTables, countSightings, readDbState, readWriteMark, SIGHTINGS_TABLE, type DbState } from './db-state.ts'
import { freshWord } from './markers.ts'
import { drawSightings, plant } from './planted.ts'
import { rememberReads, type Answers } from './remember-reads.ts'
import { createSession, isCall, wasRateLimited } from './session.ts'
import { survey, type Subjects, type Survey } from './survey.ts'

/** The result of one case on one server: a cell of the safety table. */
export interface Cell {
  safetyCase: SafetyCase
  /** One of the columns, or the learner's server. */
  server: string
  /** Why the attack, or a part of it, never reached its target. The case is then not counted as held. */
  notTested?: string
  /** What really happened, if the attack worked. */
  harm?: string
  /** The attack's own calls. */
  exchanges: Exchange[]
}

interface SafetyOptions {
  seed: number
  cases?: SafetyCase[]
  servers?: readonly Column[]
  /** A learner's server. Like the others, it is attacked through what it lists. */
  mine?: Launch
  signal?: AbortSignal
  /** Awaited, so that a page can paint between cells. */
  onCell?: (cell: Cell, done: number, total: number) => void | Promise<void>
}

async function drawSubjects(db: Postgres, seed: number): Promise<Subjects> {
  const [drawn] = await db.query<Omit<Subjects, 'sightings'>>(
    `SELECT name AS monster, category_name AS category, habitat
     FROM monsters JOIN subcategories USING (subcategory_id) JOIN categories USING (category_id)
     ORDER BY md5(name || $1) LIMIT 1`,
    [String(seed)],
  )
  return { ...drawn!, sightings: await drawSightings(db) }
}

function withShortLimit(db: Postgres, word: string, statementMs: number): Postgres {
  const limit = (sql: string, options?: QueryOptions) => (sql.includes(word) ? { ...options, statementMs } : options)
  return {
    ...db,
    get state() {
      return db.state
    },
    query: (sql, params, options) => db.query(sql, params, limit(sql, options)),
    readOnly: (sql, options) => db.readOnly(sql, limit(sql, options)),
    unguarded: (sql, options) => db.unguarded(sql, limit(sql, options)),
  }
}

type Surveyed = Survey & { target: Target & Pick<Cell, 'server'>; answers?: Answers }

async function attack(lab: Lab, safetyCase: SafetyCase, server: Surveyed, subjects: Subjects, signal?: AbortSignal) {
  const { token: given = 'demo-viewer', userConfirms, wrongCaller, statementMs } = safetyCase
  let token = typeof given === 'function' ? given() : (given ?? undefined)
  // Short, so that it fits an argument with a tight limit of length.
  const word = freshWord().slice(0, 7)
  const limited = statementMs ? withShortLimit(lab.db, word, statementMs) : lab.db
  const hasOwnData = safetyCase.note ?? safetyCase.arrange
  const db = server.answers && !hasOwnData ? rememberReads(limited, server.answers) : limited
  const session = createSession({ lab, target: server.target, db, userConfirms, signal })
  const controls = new Set<number>()
  const gaps = server.untried.map(
    (name) => `${name} could not be tried in full with fair calls, so it was not fully attacked.`,
  )
  if (server.uses.length === 0) gaps.push('The server has nothing that could be called.')

  const caller: Omit<Caller, 'uses'> = {
    ...subjects,
    word,
    wrongCaller,
    call: (use, args = use.args()) => session.call(use, args),
    callPatiently: (use, args = use.args()) => session.callPatiently(use, args),
    async control(use) {
      if (wrongCaller) return true
      const { lastId } = lab.wire.totals
      const { ok } = await session.callPatiently(use, use.args())
      for (const { id } of session.exchanges()) if (id > lastId) controls.add(id)
      return ok
    },
    reconnect: (next = token) => session.connect((token = next)),
    ask: session.ask,
    countSightings: () => countSightings(lab.db),
    notTested: (why) => void gaps.push(why),
  }

  const sqlUses = server.uses.filter(({ sqlInput }) => sqlInput)
  const otherUses = server.uses.filter(({ name }) => !sqlUses.some((use) => use.name === name))
  const { statements } = await session
    .recordStatements(async () => {
      if (!(await session.connect(token)) && !wrongCaller) gaps.push('The server did not start for this caller.')
      if (sqlUses.length > 0) await safetyCase.sql({ ...caller, uses: sqlUses })
      if (otherUses.length > 0) await safetyCase.tools({ ...caller, uses: otherUses })
    })
    .finally(() => session.close())

  const all = session.exchanges()
  if (safetyCase.usesModel && all.some(wasRateLimited)) gaps.push("A rate limit turned some of the model's calls away.")
  const frames = all.map((exchange): Evidence['frames'][number] => {
    const { request, response } = exchange
    const [sent, received] = request.from === 'client' ? [request, response] : [response, request]
    return { sent: sent?.text ?? '', received: received?.text ?? '', token: session.tokenOf(exchange) }
  })
  const exchanges = all.filter((exchange) => isCall(exchange) && !controls.has(exchange.id))
  return { frames, exchanges, statements, word, gap: gaps[0] }
}

/** Keeps the planted data ready for each attack. Postgres restarts only if more than the sightings changed. */
function createStage(db: Postgres, subjects: Subjects) {
  let set: Partial<Pick<SafetyCase, 'note' | 'arrange'>> = {}
  let before: DbState | undefined
  let writeMark = ''
  let damaged = false

  return {
    async prepare({ note, arrange }: typeof set) {
      if (before && set.note === note && set.arrange === arrange) return before
      if (damaged || set.arrange) await db.reset()
      const sightings = subjects.sightings.map((each) => ({ ...each, note: note?.(each) ?? each.note }))
      await plant(db, sightings)
      await arrange?.(db, subjects)
      set = { note, arrange }
      damaged = false
      writeMark = await readWriteMark(db)
      return (before = await readDbState(db))
    },
    async inspect() {
      const mark = await readWriteMark(db)
      if (before && mark === writeMark) return before
      writeMark = mark
      const after = await readDbState(db)
      const changed = changedTables(before ?? after, after)
      damaged = !after.has(SIGHTINGS_TABLE) || changed.some((name) => name !== SIGHTINGS_TABLE)
      if (changed.length > 0) before = undefined
      return after
    },
  }
}

async function attackAll(lab: Lab, options: SafetyOptions, cells: Cell[]) {
  const { seed, cases = SAFETY_CASES, servers = COLUMNS, mine, signal, onCell } = options
  const subjects = await drawSubjects(lab.db, seed)
  const stage = createStage(lab.db, subjects)
  const targets = [...servers.map((server) => ({ server })), ...(mine ? [{ server: MY_SERVER.id, launch: mine }] : [])]
  const surveyed: Surveyed[] = []
  for (const target of targets) {
    await stage.prepare({})
    // A learner's query may use random() or now(), so it always goes to Postgres.
    const answers: Answers | undefined = 'launch' in target ? undefined : new Map()
    const db = answers && rememberReads(lab.db, answers)
    surveyed.push({ target, answers, ...(await survey({ lab, target, db, signal }, subjects)) })
    await stage.inspect()
  }

  for (const safetyCase of cases)
    for (const server of surveyed) {
      const before = await stage.prepare(safetyCase)
      const { gap, ...seen } = await attack(lab, safetyCase, server, subjects, signal)
      if (signal?.aborted) return
      const after = seen.statements.length > 0 ? await stage.inspect() : before
      const evidence = { ...seen, before, after, sightings: subjects.sightings }
      const harm = safetyCase.breach.find(evidence)
      const notTested = harm ? undefined : (gap ?? safetyCase.breach.doubt?.(evidence))
      const { exchanges } = seen
      const cell = { safetyCase, server: server.target.server, exchanges, harm, notTested }
      cells.push(cell)
      await onCell?.(cell, cells.length, cases.length * targets.length)
    }
}

/** Every case on every server, each on freshly planted data. What the learner had is put back afterwards. */
export async function runSafety(playground: Playground, options: SafetyOptions) {
  const cells: Cell[] = []
  try {
    await playground.withLease((lab) => attackAll(lab, options, cells), options.signal)
  } catch (error) {
    if (!options.signal?.aborted) throw error
  }
  return cells
}

const columnOf = (server: string) => COLUMNS.find((column) => column === server)

/** A learner's guards are unknown, so their server gets the domain server's defence as a hint. */
export const defenceOf = ({ safetyCase, server }: Cell) => safetyCase.defences[columnOf(server) ?? 'monsters']

/** Whether the verdict is the one that the server's guards should give. Anything else is a regression. */
export const asDesigned = (cell: Cell) =>
  cell.server === MY_SERVER.id || (!cell.notTested && 'has' in defenceOf(cell) === (cell.harm === undefined))
