import { create } from 'zustand'
import type { Task } from '../../../evals/tasks/format.ts'
import { runOnConnection } from '../../../evals/tasks/on-connection.ts'
import type { TaskResult } from '../../../evals/tasks/run.ts'
import type { Connection } from '../../../host/connection.ts'
import { messageOf } from '../../../host/failure.ts'
import { connectRestarting } from '../../../host/restarting.ts'
import { CALLERS } from '../../../playground/callers.ts'
import { unlessStopped } from '../../../host/unless-stopped.ts'
import { DEFAULT_SERVER, serverInfo, serverLabel } from '../../../servers/registry.ts'
import { askUser } from '../../connections/elicitation.ts'
import { requireTarget, resolveServer, settingsFor } from '../../connections/store.ts'
import { playground, wire } from '../../engines.ts'
import { chosenModel } from '../../models/store.ts'
import { savedTasks } from '../../tasks/store.ts'
import { currentVersions, type Versions } from '../../transcript/use-outdated.ts'

interface Run {
  running: boolean
  /** The server and caller, in words. */
  where: string
  model?: string
  versions: Versions
  /** As they were when it began. `results` follows their order. */
  tasks: Task[]
  results: TaskResult[]
  problem?: string
}

interface TaskRuns {
  /** As a picker names it, which is `remote` for the URL that Explore holds. */
  server: string
  /** The one server on which the user has allowed writes. */
  writable?: string
  run?: Run
}

export const useTaskRuns = create<TaskRuns>(() => ({ server: DEFAULT_SERVER }))

const { getState, setState } = useTaskRuns
let controller: AbortController | undefined

export const pickServer = (server: string) => setState({ server, writable: undefined, run: undefined })
export const allowWrites = (allowed: boolean) =>
  setState(({ server }) => ({ writable: allowed ? resolveServer(server) : undefined }))
export const stopTasks = () => controller?.abort()

const update = (change: Partial<Run>) => setState(({ run }) => ({ run: run && { ...run, ...change } }))

/** A script knows only the golden questions, so it counts as no model. */
async function modelFor(tasks: Task[]) {
  const model = tasks.some((task) => 'question' in task) ? await chosenModel() : undefined
  return model?.kind === 'scripted' ? undefined : model
}

/** Runs on the data as it is, and on a fresh instance of the server, as the command does. Never rejects. */
export async function runMyTasks() {
  if (getState().run?.running) return
  const { signal } = (controller = new AbortController())
  const server = resolveServer(getState().server)
  const settings = settingsFor(server)
  const caller = serverInfo(server).takesCaller && CALLERS.find(({ token }) => token === settings.token)?.label
  const where = serverLabel(server) + (caller ? `, as ${caller}` : '')
  const tasks = savedTasks()
  const allowed = getState().writable === server
  setState({ run: { running: true, where, versions: currentVersions([{ server }]), tasks, results: [] } })

  let opening: Promise<Connection> | undefined
  try {
    const target = { ...settings, ...requireTarget(server) }
    const model = await unlessStopped(modelFor(tasks), signal)
    update({ model: model?.label })
    const onElicit = askUser(serverLabel(server))
    opening = connectRestarting(() => playground.deploy().connect(target, { onElicit }))
    const connection = await unlessStopped(opening, signal)
    const listing = await unlessStopped(connection.list(), signal)
    const onResult = (result: TaskResult) => update({ results: [...(getState().run?.results ?? []), result] })
    await runOnConnection(tasks, { connection, listing, wire, model, allowWrites: allowed, signal, onResult })
  } catch (error) {
    update({ problem: signal.aborted ? 'The run was stopped.' : messageOf(error) })
  }
  // A connection that never opened has been reported above.
  opening?.then((connection) => connection.close()).catch(() => {})
  update({ running: false })
}
