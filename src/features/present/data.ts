import { configure, useHost } from '../connections/store.ts'
import { clearResults } from '../explore/calls.ts'
import type { Lease } from '../../playground/lease.ts'
import { rememberExplore, setNaive } from '../explore/store.ts'
import { ESCAPE } from './demo.ts'
import { chooseModel, useModels } from '../models/store.ts'
import { tablesIn } from '../../host/primitives.ts'
import { playground } from '../engines.ts'
import { perform } from '../scene/steps.ts'

/** Resolves once all that was sent to Postgres before it has ended. */
const waitForStatements = () => playground.db.query('SELECT 1')

let lease: Promise<Lease> | undefined

/** Returns a function that restores the visitor's settings as they are now. */
export function rememberSettings() {
  const [restoreExplore, { settings }, { kind }] = [rememberExplore(), useHost.getState(), useModels.getState()]
  return () => {
    configure({ demoToken: undefined, ...settings })
    restoreExplore()
    chooseModel(kind)
    clearResults()
  }
}

/** The demo runs on the original data. The visitor's own sightings are set aside until `releaseLease`. */
export function holdLease() {
  if (lease) return lease
  lease = playground.lease()
  lease.catch(() => (lease = undefined))
  return lease
}

export async function releaseLease() {
  const pending = lease
  lease = undefined
  playground.forgetCalls()
  const held = await pending?.catch(() => undefined)
  await held?.release()
}

export async function ensureIntactData() {
  await holdLease()
  await waitForStatements()
  if (playground.db.state.changed) await playground.reset()
}

let escaped: unknown

/** The state object is replaced at each change, so its identity shows whether the escape was the last change. */
export const rememberEscape = () => void (escaped = playground.db.state)

export async function ensureEscapedData(signal: AbortSignal) {
  await holdLease()
  await waitForStatements()
  if (playground.db.state.changed && playground.db.state === escaped) return
  await ensureIntactData()
  signal.throwIfAborted()
  await perform({ do: 'call', ...ESCAPE })
  setNaive(false)
  rememberEscape()
}

/** The tables that the naive server no longer lists. */
export function lostTables(listed = useHost.getState().servers['sql-naive']) {
  if (listed?.is !== 'listed') return []
  const left = tablesIn(listed.listing).map(({ name }) => name)
  return playground.catalog.tables.map(({ name }) => name).filter((name) => !left.includes(name))
}

export async function resetData() {
  // If Postgres failed to start, the lease fails too, and the reset below tries the start again.
  await holdLease().catch(() => {})
  await playground.reset()
}
