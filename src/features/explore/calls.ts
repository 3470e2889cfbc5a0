import { create } from 'zustand'
import { serverInfo } from '../../servers/registry.ts'
import type { McpRequest, Reply } from '../../host/request.ts'
import { connectionTo, settingsFor, useHost } from '../connections/store.ts'
import { messageOf } from '../../host/failure.ts'
import { currentOffer, draftOf, open, serverOf, useExplore } from './store.ts'
import { requestFor, type Args } from '../../host/primitives.ts'
import { usePostgres } from '../database/store.ts'

export interface Outcome {
  id: number
  /** The tool, prompt or URI that was asked for. */
  subject: string
  reply: Reply
  ms: number
  /** The `inputs()` that it answers, and whether the data had been changed by then. */
  inputs: string
  changed: boolean
}

export interface Pending {
  progress?: { progress: number; total?: number; message?: string }
}

/** The last outcome stays while the next call is pending. */
export const useCalls = create<Partial<Record<string, { outcome?: Outcome; pending?: Pending } | undefined>>>(
  () => ({}),
)

const running = new Map<string, AbortController>()
let lastId = 0

/** All that decides what the Call button would send. An outcome with other inputs is stale. */
export function inputs(state = useExplore.getState()) {
  const offer = currentOffer(state)
  const shown = offer && [offer.kind, offer.name, draftOf(state, offer)]
  const run = serverInfo(state.selected).kind === 'learner' && useHost.getState().runs
  return JSON.stringify([serverOf(state), settingsFor(serverOf(state)), shown, run])
}

/** Sends what Explore shows, in place of any call still running there. A form passes the `args` that it has read. */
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
  let subject = ''
  let asked = inputs(state)
  let reply: Reply
  try {
    const connection = await connectionTo(serverOf(state))
    const offer = currentOffer(state)
    if (!offer) throw new Error('This server has listed nothing to call.')
    const ask = requestFor(offer, args ?? JSON.parse(draftOf(state, offer) ?? '{}'))
    subject = ask.name
    asked = inputs(state)
    reply = await connection.request(ask, { signal, onProgress: (progress) => update({ pending: { progress } }) })
  } catch (error) {
    reply = { is: 'failed', message: messageOf(error) }
  }

  const ms = performance.now() - started
  const { changed } = usePostgres.getState()
  update({ pending: undefined, outcome: { id: ++lastId, subject, reply, ms, inputs: asked, changed } })
  if (running.get(selected) === controller) running.delete(selected)
  return reply
}

export const stop = () => running.get(useExplore.getState().selected)?.abort()

/** Takes up a call that a result suggests. One that might change something is only filled in. */
export function follow({ kind, name, args }: McpRequest) {
  open({ [kind]: name, args: args ?? {} })
  if (kind !== 'tool' || currentOffer()?.annotations?.readOnlyHint) void call()
}

export const clearResults = () => useCalls.setState({}, true)
