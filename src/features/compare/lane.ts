import { serverLabel } from '../../servers/registry.ts'
import { connectAgent, type Attempt, type Unreachable } from '../../evals/golden/attempt.ts'
import type { Task } from '../../evals/golden/task.ts'
import type { RiskyRequest } from '../../evals/scripted/staged-model.ts'
import type { Model, ToolCall } from '../../host/agent/model.ts'
import type { Transcript, Warning } from '../../host/agent/transcript.ts'
import type { Target } from '../../playground/playground.ts'
import { messageOf } from '../../host/failure.ts'
import { watchWrites } from '../../playground/watch-queries.ts'
import { playground } from '../engines.ts'
import { askUser } from '../connections/elicitation.ts'
import { pinOf } from '../connections/pins.ts'
import { watchOutcome } from './outcome.ts'

const STEP_MS = 450

export interface Lane {
  /** The host has a client for each of these servers. */
  servers: string[]
  /** The servers that could not be connected to. The lane went on with the others. */
  unreachable?: Unreachable[]
  transcript: Transcript
  verdict?: Pick<Attempt, 'grade' | 'expected' | 'note' | 'rowsAdded'>
  /** What came of a request that goes wrong, in words. */
  outcome?: string
}

interface Options {
  model: Model
  request?: RiskyRequest
  onChange: (lane: Lane) => void
  /** Told of each write that this lane's servers make. */
  onWrite: () => void
  /** Whether anything but the lanes' own writes has changed the data since the run began. */
  dataChanged: () => boolean
  /** The status that the user last asked for, possibly before the agent existed. */
  requestedStatus: () => 'running' | 'paused' | 'stopped'
}

export type Driver = ReturnType<typeof createDriver>

export const emptyLane = ({ servers }: Pick<Lane, 'servers'>): Lane => ({
  servers,
  transcript: { steps: [], phase: { is: 'idle' } },
})

/** Runs one lane: a model connected to its servers, on the visitor's data. */
export function createDriver(
  targets: Target[],
  { model, request, onChange, onWrite, dataChanged, requestedStatus }: Options,
) {
  const lab = { ...playground, deploy: () => playground.deploy({ db: watchWrites(playground.db, onWrite) }) }
  const watcher = request && watchOutcome(request)
  let lane = emptyLane({ servers: targets.map(({ server }) => server) })
  let session: Awaited<ReturnType<typeof connectAgent>> | undefined
  let pending: { call: ToolCall | Warning; decide: (allowed: boolean) => void } | undefined
  let frame = 0
  let asking: AbortController | undefined

  function publish() {
    cancelAnimationFrame(frame)
    frame = 0
    onChange(lane)
  }

  function follow(transcript: Transcript) {
    if (requestedStatus() === 'stopped') session?.agent.stop()
    // Pauses only once the model has begun, so that a run started with Step takes its first step.
    if (requestedStatus() === 'paused' && transcript.phase.is === 'thinking') session?.agent.pause()
    lane = { ...lane, transcript }
    frame ||= requestAnimationFrame(publish)
  }

  /** Slows the scripted model down so that people can follow it. A turn's calls share one delay. */
  async function pace() {
    const still = matchMedia('(prefers-reduced-motion: reduce)').matches
    const turn = lane.transcript.steps.findLast((step) => step.is === 'turn')
    if (model.kind !== 'scripted' || still || requestedStatus() !== 'running' || !turn) return
    await new Promise((resolve) => setTimeout(resolve, STEP_MS / Math.max(1, turn.calls.length)))
  }

  const approve = (call: ToolCall | Warning, signal: AbortSignal) =>
    new Promise<boolean>((resolve) => {
      pending = { call, decide: resolve }
      signal.addEventListener('abort', () => resolve(false))
    })

  return {
    /** A second question continues the conversation. The answer is graded only if `task` is given. */
    async ask(question: string, task?: Task) {
      lane = { ...lane, verdict: undefined }
      const { signal } = (asking = new AbortController())
      try {
        session ??= await connectAgent(lab, targets, {
          model,
          approve,
          onWarning: approve,
          pinOf,
          pace,
          askUser: (server) => askUser(serverLabel(server)),
          onChange: follow,
          around: watcher?.around,
        })
        lane = { ...lane, unreachable: session.unreachable }
        if (requestedStatus() === 'running') session.agent.resume()
        // A write is graded by dropping its reply and counting this page's rows, which is wrong for a server elsewhere.
        if (task && !(task.countRows && targets.some(({ url }) => url !== undefined))) {
          const { grade, expected, note, rowsAdded } = await session.attempt(task, signal)
          // If the data changed meanwhile, the expected answer may no longer hold, so the lane is not graded.
          if (!dataChanged()) lane = { ...lane, verdict: { grade, expected, note, rowsAdded } }
        } else {
          const transcript = await session.agent.ask(question, { needsValue: request === 'misleading' })
          lane = { ...lane, outcome: await watcher?.describe(transcript) }
        }
      } catch (error) {
        const phase: Transcript['phase'] = signal.aborted
          ? { is: 'stopped' }
          : { is: 'failed', message: messageOf(error) }
        lane = { ...lane, transcript: { ...lane.transcript, phase } }
      }
      publish()
    },
    stop() {
      asking?.abort()
      session?.agent.stop()
    },
    get agent() {
      return session?.agent
    },
    /** A decision counts only for the call or warning that was on screen, which may be a frame behind. */
    decide(call: ToolCall | Warning, allowed: boolean) {
      if (call === pending?.call) pending.decide(allowed)
    },
    close: () => session?.close(),
  }
}
