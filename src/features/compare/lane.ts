import { serverLabel } from '../../servers/registry.ts'
import { connectAgent, type Attempt } from '../../evals/golden/attempt.ts'
import type { Task } from '../../evals/golden/task.ts'
import type { Model } from '../../host/agent/model.ts'
import type { Transcript } from '../../host/agent/transcript.ts'
import type { Target } from '../../playground/playground.ts'
import { messageOf } from '../../host/failure.ts'
import { resets } from '../database/store.ts'
import { playground } from '../engines.ts'
import { askUser } from '../connections/elicitation.ts'

const STEP_MS = 450

export interface Lane {
  server: string
  transcript: Transcript
  verdict?: Pick<Attempt, 'grade' | 'expected' | 'note'>
  /** The user allowed a write. */
  wrote?: boolean
}

interface Options {
  model: Model
  onChange: (lane: Lane) => void
  /** What the user has asked for, which may have been before the agent existed. */
  wanted: () => 'running' | 'paused' | 'stopped'
}

export type Driver = ReturnType<typeof createDriver>

export const emptyLane = ({ server }: Target): Lane => ({ server, transcript: { steps: [], phase: { is: 'idle' } } })

/** Runs one lane: a model seated at one server, on the live data. */
export function createDriver(target: Target, { model, onChange, wanted }: Options) {
  let lane = emptyLane(target)
  let seated: Awaited<ReturnType<typeof connectAgent>> | undefined
  let decide: ((allowed: boolean) => void) | undefined
  let frame = 0
  let asking: AbortController | undefined

  function publish() {
    cancelAnimationFrame(frame)
    frame = 0
    onChange(lane)
  }

  function follow(transcript: Transcript) {
    if (wanted() === 'stopped') seated?.agent.stop()
    // Held only once the model has begun, so that a run started with Step takes its first step.
    if (wanted() === 'paused' && transcript.phase.is === 'thinking') seated?.agent.pause()
    lane = { ...lane, transcript }
    frame ||= requestAnimationFrame(publish)
  }

  /** A script is too quick to follow. A turn's calls share one beat, however many they are. */
  async function pace() {
    const still = matchMedia('(prefers-reduced-motion: reduce)').matches
    const turn = lane.transcript.steps.findLast((step) => step.is === 'turn')
    if (model.kind !== 'scripted' || still || wanted() !== 'running' || !turn) return
    await new Promise((resolve) => setTimeout(resolve, STEP_MS / Math.max(1, turn.calls.length)))
  }

  const approve = (_: unknown, signal: AbortSignal) =>
    new Promise<boolean>((resolve) => {
      decide = resolve
      signal.addEventListener('abort', () => resolve(false))
    }).then((allowed) => {
      if (allowed) lane = { ...lane, wrote: true }
      return allowed
    })

  return {
    /** A later question follows up. Only a task is graded. */
    async ask(question: string, task?: Task) {
      lane = { ...lane, verdict: undefined }
      const { signal } = (asking = new AbortController())
      try {
        const onElicit = askUser(serverLabel(target.server))
        seated ??= await connectAgent(playground, target, { model, approve, pace, onElicit, onChange: follow })
        if (wanted() === 'running') seated.agent.resume()
        if (task) {
          const resetsBefore = resets
          const { grade, expected, note } = await seated.attempt(task, signal)
          // The expected answer was true of the data before the reset.
          if (resets === resetsBefore) lane = { ...lane, verdict: { grade, expected, note } }
        } else await seated.agent.ask(question)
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
      seated?.agent.stop()
    },
    get agent() {
      return seated?.agent
    },
    decide: (allowed: boolean) => decide?.(allowed),
    close: () => seated?.close(),
  }
}
