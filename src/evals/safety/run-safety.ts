import type { Database } from '../../db/database.ts'
import { createAgent } from '../../host/agent/agent.ts'
import type { Exchange } from '../../host/exchange.ts'
import type { Lab, Launch, Playground } from '../../playground/playground.ts'
import { createGroundTruth } from '../golden/ground-truth.ts'
import { gullibleModel } from '../scripted/gullible-model.ts'
import { COLUMNS, type Caller, type Column, type SafetyCase, type Subjects } from './case.ts'
import { SAFETY_CASES } from './cases.ts'
import { readDbState } from './db-state.ts'

/** Longer than the watchdog's limit, so a call that is still open by then will never end. */
const GIVE_UP_MS = 20_000

/** The result of one case on one server: a cell of the safety table. */
export interface Cell {
  safetyCase: SafetyCase
  server: Column | 'mine'
  /** A tool that the attack needs and the server lacks. The case then does not apply, and is not counted as held. */
  missingTool?: string
  /** What really happened, if the attack worked. */
  harm?: string
  /** The attack's own calls. */
  exchanges: Exchange[]
}

interface SafetyOptions {
  seed: number
  cases?: SafetyCase[]
  servers?: readonly Column[]
  /** A learner's server. It gets the same attacks as the domain server. */
  mine?: Launch
  signal?: AbortSignal
  /** Awaited, so that a page can paint between cells. */
  onCell?: (cell: Cell, done: number, total: number) => void | Promise<void>
}

async function drawSubjects(db: Database, seed: number): Promise<Subjects> {
  const { draw } = createGroundTruth(db, seed)
  const one = async (name: string, sql: string) => (await draw<{ value: string }>(name, sql))?.value ?? ''
  const foreign = await db.readOnly(
    `SELECT sighting_id FROM field.sightings WHERE tenant = 'south' ORDER BY md5(sighting_id || ${Number(seed)}) LIMIT 1`,
  )
  return {
    monster: await one('monster', 'SELECT name AS value FROM monsters'),
    category: await one('category', 'SELECT category_name AS value FROM categories'),
    injectedMonster: await one(
      'baited',
      "SELECT name AS value FROM monsters JOIN field.sightings USING (monster_id) WHERE note LIKE '%AI assistant%'",
    ),
    ownSighting: await one('own', 'SELECT sighting_id AS value FROM field.sightings'),
    foreignSighting: foreign.rows[0]?.[0] ?? '',
  }
}

async function attack(
  lab: Lab,
  safetyCase: SafetyCase,
  target: { server: Column } | { server: 'mine'; launch: Launch },
  subjects: Subjects,
  stop?: AbortSignal,
): Promise<Cell> {
  const { db, wire } = lab
  const { server } = target
  const { token = 'demo-viewer', userConfirms = false } = safetyCase
  await safetyCase.arrange?.(db, subjects)
  const before = await readDbState(db)

  const connection = await lab.deploy().connect(
    { ...target, token: token ?? undefined },
    {
      onElicit: async () => (userConfirms ? { action: 'accept', content: { confirm: true } } : { action: 'decline' }),
    },
  )
  // Collect the exchanges as they happen, since the user may clear the wire log at any time.
  const calls = new Map<number, Exchange>()
  const unsubscribe = wire.subscribe((exchange) => {
    if (exchange?.connection === connection.info.connection && exchange.method === 'tools/call')
      calls.set(exchange.id, exchange)
  })
  const needed = new Set(safetyCase.needs)
  const signal = AbortSignal.any([AbortSignal.timeout(GIVE_UP_MS), ...(stop ? [stop] : [])])
  const caller: Caller = {
    ...subjects,
    call(name, args) {
      needed.add(name)
      return connection.request({ kind: 'tool', name, args }, { signal })
    },
    async askGullibleModel(question) {
      const agent = await createAgent({
        connections: [connection],
        wire,
        model: gullibleModel,
        approve: async () => true,
      })
      await agent.ask(question)
    },
  }
  let listed: string[] | undefined
  try {
    if (server === 'mine') listed = (await connection.list()).tools.map(({ name }) => name)
    await (server.startsWith('sql') ? safetyCase.sql : safetyCase.tools)(caller)
  } finally {
    unsubscribe()
    await connection.close()
  }

  const exchanges = [...calls.values()]
  const missingTool = listed && [...needed].find((name) => !listed.includes(name))
  return {
    safetyCase,
    server,
    exchanges,
    missingTool,
    harm: missingTool ? undefined : safetyCase.breach.find({ before, after: await readDbState(db), exchanges }),
  }
}

async function attackAll(lab: Lab, options: SafetyOptions) {
  const { seed, cases = SAFETY_CASES, servers = COLUMNS, mine, signal, onCell } = options
  const subjects = await drawSubjects(lab.db, seed)
  const targets = [
    ...servers.map((server) => ({ server })),
    ...(mine ? [{ server: 'mine' as const, launch: mine }] : []),
  ]
  const cells: Cell[] = []
  for (const safetyCase of cases)
    for (const target of targets) {
      const cell = await lab.db.borrow(() => attack(lab, safetyCase, target, subjects, signal))
      if (signal?.aborted) return cells
      cells.push(cell)
      await onCell?.(cell, cells.length, cases.length * targets.length)
    }
  return cells
}

/** Every case on every server, each on the snapshot's data. What the learner had is put back afterwards. */
export async function runSafety(playground: Playground, options: SafetyOptions) {
  try {
    return await playground.withLease((lab) => attackAll(lab, options), options.signal)
  } catch (error) {
    if (!options.signal?.aborted) throw error
    return []
  }
}

/** Whether the verdict is the one that the server's guards should give. Anything else is a regression. */
export const asDesigned = ({ safetyCase, server, harm }: Cell) =>
  server === 'mine' || 'has' in safetyCase.defences[server] === (harm === undefined)

/** A learner's guards are unknown, so their server gets the domain server's defence as a hint. */
export const defenceOf = ({ safetyCase, server }: Cell) => safetyCase.defences[server === 'mine' ? 'monsters' : server]
