// Files on their way to becoming tables. A worker parses them, so that the page stays responsive.
import { proxy, wrap, type Remote } from 'comlink'
import { create } from 'zustand'
import type { DumpStatement } from '../../db/run-dump.ts'
import type { UserTable } from '../../db/user-tables.ts'
import { messageOf } from '../../host/failure.ts'
import { settle, type Choice } from '../../tables/choice.ts'
import { checkFiles } from '../../tables/files.ts'
import { distinctNames } from '../../tables/names.ts'
import type { TablePreview } from '../../tables/preview.ts'
import { playground } from '../engines.ts'
import type { Reader } from './reader-worker.ts'
import { addTables, ensureRestored, useTables } from './store.ts'

export interface Pending {
  preview: TablePreview
  choices: (Choice | undefined)[]
  /** If a table has this name already, whether it gives way. Otherwise this one gets a number. */
  replace: boolean
  /** Why the chosen types don't fit. */
  misfit?: string
}

interface Adding {
  busy?: 'reading' | 'loading'
  pending: Pending[]
  problem?: string
}

export const useAdding = create<Adding>(() => ({ pending: [] }))
const { getState, setState } = useAdding

interface Job {
  reader: Remote<Reader>
  stopper: AbortController
  /** Each table as its present choices make it. */
  converted: Promise<UserTable>[]
}
let job: Job | undefined

export function cancel(problem?: string) {
  job?.stopper.abort()
  job = undefined
  setState({ pending: [], problem }, true)
}

function startJob(): Job {
  const worker = new Worker(new URL('./reader-worker.ts', import.meta.url), { type: 'module' })
  const stopper = new AbortController()
  stopper.signal.addEventListener('abort', () => worker.terminate())
  worker.onerror = () => cancel('The file reader did not start, or crashed. Check the connection, then try again.')
  return { reader: wrap<Reader>(worker), stopper, converted: [] }
}

export const isUndecided = ({ preview, choices }: Pending) =>
  preview.columns.some((column, at) => settle(column, choices[at]).undecided)

const edit = (at: number, change: Partial<Pending>) =>
  setState(({ pending }) => ({ pending: pending.with(at, { ...pending[at]!, ...change }) }))

function convert(at: number) {
  const pending = getState().pending[at]!
  if (!job || isUndecided(pending)) return
  const converted = (job.converted[at] = job.reader.convert(at, pending.choices))
  converted.catch((error: unknown) => job?.converted[at] === converted && edit(at, { misfit: messageOf(error) }))
}

export async function readFiles(files: File[]) {
  cancel()
  let own: Job | undefined
  try {
    checkFiles(files)
    own = job = startJob()
    setState({ busy: 'reading' })
    const { signal } = own.stopper
    const runDump = proxy((statements: DumpStatement[]) => playground.db.runDump(statements, { signal }))
    const builtIn = playground.catalog.tables.map(({ name }) => name)
    const [previews] = await Promise.all([own.reader.read(files, runDump, builtIn), ensureRestored()])
    if (job !== own) return
    const pending = previews.map((preview) => ({
      preview,
      choices: preview.columns.map(() => undefined),
      replace: false,
    }))
    setState({ pending }, true)
    pending.forEach((_, at) => convert(at))
  } catch (error) {
    if (job === own) cancel(messageOf(error))
  }
}

export function choose(at: number, column: number, change: Choice) {
  const { choices } = getState().pending[at]!
  edit(at, { choices: choices.with(column, { ...choices[column], ...change }), misfit: undefined })
  convert(at)
}

export const setReplace = (at: number, replace: boolean) => edit(at, { replace })

/** The name that each table will get. */
export function finalNames(pending: Pending[], tables: UserTable[]) {
  const replaced = pending.filter(({ replace }) => replace).map(({ preview }) => preview.name)
  const kept = tables.map(({ name }) => name).filter((name) => !replaced.includes(name))
  return distinctNames(
    pending.map(({ preview }) => preview.name),
    kept,
  )
}

export async function addPending() {
  const own = job
  if (!own) return
  setState({ busy: 'loading', problem: undefined })
  try {
    const tables = await Promise.all(own.converted)
    const names = finalNames(getState().pending, useTables.getState().tables)
    await addTables(tables.map((table, at) => ({ ...table, name: names[at]! })))
    if (job === own) cancel()
  } catch (error) {
    if (job !== own) return
    const isShown = getState().pending.some(({ misfit }) => misfit)
    setState({ busy: undefined, problem: isShown ? undefined : messageOf(error) })
  }
}
