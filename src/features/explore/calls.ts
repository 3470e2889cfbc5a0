import { create } from 'zustand'
import { serverInfo } from '../../servers/registry.ts'
import type { McpRequest, Reply } from '../../host/request.ts'
import { connectionTo, settingsFor, useHost } from '../connections/store.ts'
import { messageOf } from '../../host/failure.ts'
import { currentPrimitive, draftOf, open, serverOf, useExplore } from './store.ts'
import { requestFor, type Args } from '../../host/primitives.ts'
import { useDataVersion } from '../database/store.ts'
import { readArgs } from '../../ui/form/read-args.ts'

export interface Outcome {
  id: number
  /** The tool, prompt or URI that was asked for. */
  subject: string
  /** Absent if nothing was sent. */
  request?: McpRequest
  reply: Reply
  /** What the sandbox saw the learner's handler get wrong. */
  slip?: string
  ms: number
  /** The `inputsKey()` at the time of the call, and the data's version when the reply came, if the server reads it. */
  inputs: string
  dataVersion?: number
}

export interface Pending {
  progress?: { progress: number; total?: number; message?: string }
}

/** The last outcome stays while the next call is pending. */
export const useCalls = create<Partial<Record<string, { outcome?: Outcome; pending?: Pending } | undefined>>>(
  () => ({}),
)

const running = new Map<string, AbortController>()
const slips = new WeakMap<AbortController, string>()
let lastId = 0

/** Adds a slip to the outcome of the call that is running on that server, if any. The first is the cause. */
export function noteSlip(server: string, slip: string) {
  const controller = running.get(server)
  if (controller && !slips.has(controller)) slips.set(controller, slip)
}

/** Serialises everything that decides what the Call button sends. An outcome with another key is stale. */
function inputsKey(state = useExplore.getState()) {
  const primitive = currentPrimitive(state)
  const shown = primitive && [primitive.kind, primitive.name, draftOf(state, primitive)]
  const run = serverInfo(state.selected).kind === 'learner' && useHost.getState().runs
  return JSON.stringify([serverOf(state), settingsFor(serverOf(state)), shown, run])
}

/**
 * Sends the request that Explore shows, cancelling any still running on that server. A form passes its parsed `args`.
 */
export async function call(args?: Args): Promise<Reply> {
  const state = useExplore.getState()
  const { selected } = state
  const controller = new AbortController()
  const { signal } = controller
  running.get(selected)?.abort()
  running.set(selected, controller)

  const update = (change: { outcome?: Outcome; pending?: Pending }) => {
    if (running.get(selected) === controller)
      useCalls.setState((calls) => ({ [selected]: { ...calls[selected], ...change } }))
  }
  update({ pending: {} })

  const started = performance.now()
  let request: McpRequest | undefined
  let sentInputs = inputsKey(state)
  let reply: Reply
  try {
    const connection = await connectionTo(serverOf(state))
    const primitive = currentPrimitive(state)
    if (!primitive) throw new Error('This server has listed nothing to call.')
    const read = args ? ({ is: 'ok', args } as const) : readArgs(draftOf(state, primitive) ?? '{}')
    if (read.is !== 'ok') throw new Error(`Nothing was sent. ${read.message}`)
    request = requestFor(primitive, read.args)
    sentInputs = inputsKey(state)
    reply = await connection.request(request, { signal, onProgress: (progress) => update({ pending: { progress } }) })
  } catch (error) {
    reply = { is: 'failed', message: messageOf(error) }
  }

  const ms = performance.now() - started
  const dataVersion = serverInfo(selected).usesPostgres ? useDataVersion.getState() : undefined
  const slip = slips.get(controller)
  const outcome = {
    id: ++lastId,
    subject: request?.name ?? '',
    request,
    reply,
    slip,
    ms,
    inputs: sentInputs,
    dataVersion,
  }
  update({ pending: undefined, outcome })
  if (running.get(selected) === controller) running.delete(selected)
  return reply
}

/** Whether the inputs, the learner's code or the data have changed since this outcome. */
export const isStale = ({ inputs, dataVersion }: Outcome) =>
  inputs !== inputsKey() || (dataVersion !== undefined && dataVersion !== useDataVersion.getState())

export const stop = () => running.get(useExplore.getState().selected)?.abort()

/** Opens a call that a result suggests. It is sent at once only if it is read-only. */
export function followSuggestion({ kind, name, args }: McpRequest) {
  open({ [kind]: name, args: args ?? {} })
  if (kind !== 'tool' || currentPrimitive()?.annotations?.readOnlyHint) void call()
}

export const clearResult = (server: string) => useCalls.setState({ [server]: undefined })
export const clearResults = () => useCalls.setState({}, true)
