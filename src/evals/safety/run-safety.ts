import type { Postgres, QueryOptions } from '../../db/database.ts'
import type { Exchange } from '../../host/exchange.ts'
import type { Lab, Launch, Playground, Target } from '../../playground/playground.ts'
import type { Evidence } from './breach-checks.ts'
import { COLUMNS, type Caller, type Column, type SafetyCase } from './case.ts'
import { SAFETY_CASES } from './cases.ts'
import { changedTables, countSightings, readDbState, readWriteMark, SIGHTINGS_TABLE, type DbState } from './db-state.ts'
import { freshWord } from './markers.ts'
import { drawSightings, plant } from './planted.ts'
import { createSession } from './session.ts'
import { survey, type Subjects, type Survey } from './survey.ts'

/** The result of one case on one server: a cell of the safety table. */
export interface Cell {
  safetyCase: SafetyCase
  server: Column | 'mine'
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
  /** A learner's server. Like the others, it is attacked through the tools that it lists. */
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

type Surveyed = Survey & { target: Target & Pick<Cell, 'server'> }

async function attack(lab: Lab, safetyCase: SafetyCase, server: Surveyed, subjects: Subjects, signal?: AbortSignal) {
  const { token: given = 'demo-viewer', userConfirms, wrongCaller, statementMs } = safetyCase
  let token = typeof given === 'function' ? given() : (given ?? undefined)
  // Short, so that it fits an argument with a tight limit of length.
  const word = freshWord().slice(0, 7)
  const db = statementMs ? withShortLimit(lab.db, word, statementMs) : undefined
  const session = createSession({ lab, target: server.target, db, userConfirms, signal })
  const controls = new Set<number>()
  const gaps = server.untried.map((tool) => `No fair call to ${tool} could be made, so it was not fully attacked.`)
  if (server.uses.length === 0) gaps.push('The server has no tool that could be called.')

  const caller: Omit<Caller, 'uses'> = {
    ...subjects,
    word,
    wrongCaller,
    call: (use, args = use.args()) => session.call(use.tool, args),
    async control(use) {
      if (wrongCaller) return true
      const { lastId } = lab.wire.totals
      const { ok } = await session.call(use.tool, use.args())
      for (const { id } of session.exchanges()) if (id > lastId) controls.add(id)
      return ok
    },
    reconnect: (next = token) => session.connect((token = next)),
    ask: session.ask,
    countSightings: () => countSightings(lab.db),
    notTested: (why) => void gaps.push(why),
  }

  const sqlUses = server.uses.filter(({ sqlInput }) => sqlInput)
  const otherUses = server.uses.filter(({ tool }) => !sqlUses.some((use) => use.tool === tool))
  const { statements } = await lab
    .recordStatements(async () => {
      if (!(await session.connect(token)) && !wrongCaller) gaps.push('The server did not start for this caller.')
      if (sqlUses.length > 0) await safetyCase.sql({ ...caller, uses: sqlUses })
      if (otherUses.length > 0) await safetyCase.tools({ ...caller, uses: otherUses })
    })
    .finally(() => session.close())

  const all = session.exchanges()
  const frames = all.map((exchange): Evidence['frames'][number] => {
    const { request, response } = exchange
    const [sent, received] = request.from === 'client' ? [request, response] : [response, request]
    return { sent: sent?.text ?? '', received: received?.text ?? '', token: session.tokenOf(exchange) }
  })
  const exchanges = all.filter(({ id, method }) => method === 'tools/call' && !controls.has(id))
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
  const targets = [
    ...servers.map((server) => ({ server })),
    ...(mine ? [{ server: 'mine' as const, launch: mine }] : []),
  ]
  const surveyed: Surveyed[] = []
  for (const target of targets) {
    await stage.prepare({})
    surveyed.push({ target, ...(await survey({ lab, target, signal }, subjects)) })
    await stage.inspect()
  }

  for (const safetyCase of cases)
    for (const server of surveyed) {
      const before = await stage.prepare(safetyCase)
      const { gap, ...seen } = await attack(lab, safetyCase, server, subjects, signal)
      if (signal?.aborted) return
      const after = seen.statements.length > 0 ? await stage.inspect() : before
      const harm = safetyCase.breach.find({ ...seen, before, after, sightings: subjects.sightings })
      const { exchanges } = seen
      const cell = { safetyCase, server: server.target.server, exchanges, harm, notTested: harm ? undefined : gap }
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

/** Whether the verdict is the one that the server's guards should give. Anything else is a regression. */
export const asDesigned = ({ safetyCase, server, harm, notTested }: Cell) =>
  server === 'mine' || (!notTested && 'has' in safetyCase.defences[server] === (harm === undefined))

/** A learner's guards are unknown, so their server gets the domain server's defence as a hint. */
export const defenceOf = ({ safetyCase, server }: Cell) => safetyCase.defences[server === 'mine' ? 'monsters' : server]
