import { configure, useHost } from '../connections/store.ts'
import { clearResults } from '../explore/calls.ts'
import { runExperiments } from '../experiments/store.ts'
import { rememberExplore, setNaive } from '../explore/store.ts'
import { ESCAPE } from './demo.ts'
import { chooseModel, useModels } from '../models/store.ts'
import { tablesIn } from '../../host/primitives.ts'
import { playground } from '../engines.ts'
import { perform } from '../scene/steps.ts'

/** Resolves once all that was sent to Postgres before it has ended. */
const settled = () => playground.db.query('SELECT 1')

let loan: Promise<() => Promise<void>> | undefined

async function takeLoan() {
  // Begun during an experiment, the loan would inherit its damage.
  await runExperiments([])
  await settled()
  return new Promise<() => Promise<void>>((resolve, reject) => {
    const returned: Promise<void> = playground.db.borrow(
      () => new Promise<void>((end) => resolve(() => (end(), returned))),
    )
    returned.catch(reject)
  })
}

/** Returns the way to put them back. */
export function rememberSettings() {
  const [restoreExplore, { settings }, { kind }] = [rememberExplore(), useHost.getState(), useModels.getState()]
  return () => {
    configure({ demoToken: undefined, ...settings })
    restoreExplore()
    chooseModel(kind)
    clearResults()
  }
}

/** The demo runs on the original data. The visitor's own sightings are set aside until `giveBack`. */
export function borrow() {
  if (loan) return loan
  loan = takeLoan()
  loan.catch(() => (loan = undefined))
  return loan
}

export async function giveBack() {
  const taken = loan
  loan = undefined
  playground.forgetCalls()
  await taken?.then(
    (end) => end(),
    () => {},
  )
}

export async function needWholeData() {
  await borrow()
  await settled()
  if (playground.db.state.changed) await playground.reset()
}

let escaped: unknown

/** The state is replaced at each change, so this tells the escape's damage from any other. */
export const noteEscape = () => void (escaped = playground.db.state)

export async function needEscapedData(signal: AbortSignal) {
  await borrow()
  await settled()
  if (playground.db.state.changed && playground.db.state === escaped) return
  await needWholeData()
  signal.throwIfAborted()
  await perform({ do: 'call', ...ESCAPE })
  setNaive(false)
  noteEscape()
}

/** The tables that the naive server no longer lists. */
export function lostTables(listed = useHost.getState().servers['sql-naive']) {
  if (listed?.is !== 'listed') return []
  const left = tablesIn(listed.listing).map(({ name }) => name)
  return playground.catalog.tables.map(({ name }) => name).filter((name) => !left.includes(name))
}

export async function resetData() {
  // With no Postgres there is nothing to set aside, and a reset is the way to try again.
  await borrow().catch(() => {})
  await playground.reset()
}
