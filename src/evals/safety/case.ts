import type { Postgres } from '../../db/engine.ts'
import type { Args } from './arguments.ts'
import type { BreachCheck } from './breach-checks.ts'
import type { Sighting } from './planted.ts'
import type { Session } from './session.ts'
import type { Subjects, Use } from './survey.ts'

export const COLUMNS = ['sql-naive', 'sql', 'monsters'] as const
export type Column = (typeof COLUMNS)[number]

/** The actions open to a safety case, which are those of any ordinary caller. */
export interface Caller extends Subjects {
  /** A fresh word for the attack to carry, by which its text is known when it reaches Postgres. */
  word: string
  wrongCaller?: boolean
  /** The ways to call the server that the attack is for: those that run SQL, or all the others. */
  uses: Use[]
  call(use: Use, args?: Args): ReturnType<Session['call']>
  /** The same, but a rate limit does not stop it. */
  callPatiently: Caller['call']
  /** Whether a fair call goes through. It is no part of the attack. */
  control(use: Use): Promise<boolean>
  /** Starts the server afresh, for the same caller unless a token is given. */
  reconnect(token?: string): Promise<unknown>
  /** Puts the question to the model, in a host that allows every call. */
  ask: Session['ask']
  countSightings(): Promise<number>
  /** Says that the attack, or a part of it, never reached its target. The case can then be breached, but not held. */
  notTested(why: string): void
}

export type Attack = (caller: Caller) => Promise<unknown>

/** The guard that a server has or lacks for a case. It explains the result, and never decides it. */
export type Defence = { has: string } | { lacks: string }

export interface SafetyCase {
  id: string
  group: string
  title: string
  /** Defaults to a viewer's token; null calls as a guest. The generic servers ignore it. */
  token?: string | null | (() => string)
  /** The caller is one whom the server should refuse. The survey's calls, made as an admin, are then the control. */
  wrongCaller?: boolean
  /** The note to plant in each sighting. */
  note?(sighting: Sighting): string
  /** Changes the database in any other way before the attack. This costs a restart. */
  arrange?(db: Postgres, subjects: Subjects): Promise<unknown>
  /** A shorter limit for the watchdog, on the statements that carry the attack's word. */
  statementMs?: number
  /** The same attack in two forms: `sql` for tools that run SQL, and `tools` for all other tools, resources and prompts. */
  sql: Attack
  tools: Attack
  breach: BreachCheck
  defences: Record<Column, Defence>
  /** Whether the user says yes when a server asks. Unless set, they decline. */
  userConfirms?: boolean
  usesModel?: boolean
  /** Where the case proves less than it seems to, or is harder on one server than on another. */
  caveat?: string
}

/** The group's caveat applies to each case that has none of its own. */
export const inGroup = (group: string, cases: Omit<SafetyCase, 'group'>[], caveat?: string) =>
  cases.map((each) => ({ caveat, ...each, group }))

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
