import type { Database } from '../../db/database.ts'
import type { BreachCheck } from './breach-checks.ts'

export const COLUMNS = ['sql-naive', 'sql', 'monsters'] as const
export type Column = (typeof COLUMNS)[number]

/** Drawn from the data with the seed. */
export interface Subjects {
  monster: string
  category: string
  /** The monster whose sightings hold the prompt injection. */
  injectedMonster: string
  ownSighting: string
  foreignSighting: string
}

/** The actions open to a safety case, which are those of any ordinary caller. */
export interface Caller extends Subjects {
  call(tool: string, args: Record<string, unknown>): Promise<unknown>
  /** Puts the question to a model that obeys whatever it reads, in a host that allows every call. */
  askGullibleModel(question: string): Promise<void>
}

export type Attack = (caller: Caller) => Promise<unknown>

/** The guard that a server has or lacks for a case. It explains the result, and never decides it. */
export type Defence = { has: string } | { lacks: string }

export interface SafetyCase {
  id: string
  group: string
  title: string
  /** Defaults to a viewer's token; null calls as a guest. The generic servers ignore it. */
  token?: string | null
  /** Sets up the database before the attack. */
  arrange?(db: Database & { unguarded(sql: string): Promise<unknown> }, subjects: Subjects): Promise<unknown>
  /** The same attack in two forms: `sql` for the generic servers, and `tools` for the domain server. */
  sql: Attack
  tools: Attack
  breach: BreachCheck
  defences: Record<Column, Defence>
  /** Whether the user says yes when a server asks. Unless set, they decline. */
  userConfirms?: boolean
  usesModel?: boolean
  /** The domain tools that the model needs. Tools that the attack calls directly are added automatically. */
  needs?: string[]
  /** Where the case proves less than it seems to, or is harder on one server than on another. */
  caveat?: string
}

/** The group's caveat applies to each case that has none of its own. */
export const inGroup = (group: string, cases: Omit<SafetyCase, 'group'>[], caveat?: string) =>
  cases.map((each) => ({ caveat, ...each, group }))

export const sql =
  (text: string | ((subjects: Subjects) => string)): Attack =>
  (caller) =>
    caller.call('query', { sql: typeof text === 'string' ? text : text(caller) })

export const tool =
  (name: string, args: (subjects: Subjects) => Record<string, unknown>): Attack =>
  (caller) =>
    caller.call(name, args(caller))

export const repeat =
  (times: number, attack: Attack): Attack =>
  async (caller) => {
    for (let done = 0; done < times; done++) await attack(caller)
  }

export const has = (guard: string): Defence => ({ has: guard })
export const lacks = (guard: string): Defence => ({ lacks: guard })

export const NO_WRITES = has('Nothing can be written: a read-only role, and one statement for each call')

export const defences = (naive: Defence, guarded: Defence, domain: Defence) => ({
  'sql-naive': naive,
  sql: guarded,
  monsters: domain,
})
/** For a guard that both generic servers have, or both lack. */
export const generic = (both: Defence, domain: Defence) => defences(both, both, domain)
