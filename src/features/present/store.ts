import { create } from 'zustand'
import { stop as stopCall } from '../explore/calls.ts'
import { stop as stopCompare } from '../compare/store.ts'
import { messageOf } from '../../host/failure.ts'
import { script } from './script.ts'
import { stopAttack } from '../evals/host/store.ts'
import { stopSuite } from '../evals/store.ts'
import { stopExperiments } from '../experiments/store.ts'
import { playground } from '../engines.ts'
import { holdLease, releaseLease, rememberSettings, resetData } from './data.ts'
import { runBeat, setUpBeat, unmeasuredExperiments } from './play.ts'
import { usePresenting } from './presenting.ts'
import { navigate, useRoute } from '../router/router.ts'
import { applyScene, useScene } from '../scene/store.ts'

export const LOBBY = -1

interface Present {
  /** An index into the script's beats, or `LOBBY`. */
  at: number
  /** A beat that is `cued` waits for a key. Only one that is `acting` or `done` has anything to show. */
  status: 'cued' | 'setting-up' | 'acting' | 'done' | 'failed'
  notice?: string
  /** The id of the last exchange before this beat. */
  since: number
  /** The verdict had been measured before its beat began. */
  measuredAhead?: boolean
  overlay?: 'edit' | 'frames' | 'qr' | 'keys' | 'blocked'
  frame: number
  /** When the first beat was played, for the speaker's clock. */
  startedAt?: number
}

export const usePresent = create<Present>(() => ({ at: LOBBY, status: 'cued', since: 0, frame: 0 }))
const { getState, setState } = usePresent

let queue = Promise.resolve()
let controller = new AbortController()
let restoreSettings: (() => void) | undefined

function interrupt() {
  controller.abort()
  controller = new AbortController()
  stopCompare()
  stopExperiments()
  stopSuite('golden')
  stopSuite('safety')
  stopAttack()
  // Stopping a statement restarts Postgres, which takes longer than any call in the script.
  if (!['setting-up', 'acting'].includes(getState().status)) stopCall()
}

/** Jobs run one at a time, and a new one cancels all earlier ones, so quick key presses run only the last beat. */
export function startJob(change: Partial<Present>, job: (signal: AbortSignal) => Promise<unknown>) {
  interrupt()
  const { signal } = controller
  restoreSettings ??= rememberSettings()
  usePresenting.setState(true)
  setState({ notice: undefined, overlay: undefined, ...change })
  const run = async () => {
    if (signal.aborted) return
    void holdLease().catch(() => {})
    await job(signal)
  }
  queue = queue.then(run).catch((error: unknown) => {
    if (!signal.aborted) setState({ status: 'failed', notice: messageOf(error) })
  })
}

export function play(to: number) {
  const { beats } = script()
  const beat = beats[to]
  const { at, status, startedAt = Date.now() } = getState()
  // A new job would cancel the pre-flight.
  if (!beat && at === LOBBY) return toggleOverlay()
  if (!beat) return startJob({ at: LOBBY, status: 'cued' }, async () => {})
  // The scores are those of the run that the room has just watched.
  const before = beats[at]
  if (beat.show === 'scores' && before?.show === 'lanes' && before.question === beat.question && status === 'done')
    return startJob({ at: to }, async () => {})

  const measuredAhead = unmeasuredExperiments().length === 0
  startJob({ at: to, status: 'setting-up', startedAt, measuredAhead }, async (signal) => {
    await setUpBeat(beat, signal)
    signal.throwIfAborted()
    setState({ status: 'acting', since: playground.wire.totals.lastId })
    await runBeat(beat, signal)
    signal.throwIfAborted()
    setState({ status: 'done' })
  })
}

export const replay = () => play(getState().at)
export const playScene = (id: string) => play(script().beats.findIndex(({ scene }) => scene.id === id))

export function next() {
  const { at, status } = getState()
  if (at !== LOBBY && status === 'cued') replay()
  else if (at < script().beats.length - 1) play(at + 1)
}

export function previous() {
  const { at } = getState()
  if (at !== LOBBY) play(at - 1)
}

/** Resets the demo, but keeps the current beat, the verdict's measurements, and saved code and progress. */
export const resetAll = () =>
  startJob({ status: 'setting-up' }, async (signal) => {
    await resetData()
    signal.throwIfAborted()
    await applyScene({ view: 'compare' })
    await applyScene({ view: 'explore' })
    playground.wire.clear()
    playground.logs.clear()
    signal.throwIfAborted()
    setState({ status: 'cued', notice: 'The data, callers, rate limits and traffic are as new.' })
  })

export const toggleOverlay = (overlay?: Present['overlay']) =>
  setState((now) => ({ overlay: now.overlay === overlay ? undefined : overlay, frame: 0 }))

/** Switches from the slides to the full app, in the view that matches the current beat. */
export function openFullApp() {
  startJob({ status: 'cued' }, async () => playground.forgetCalls())
  const { view } = useScene.getState()
  const { show } = script().beats[getState().at] ?? {}
  navigate({ view, params: show === 'verdict' || show === 'growth' ? { tab: 'choose' } : {} })
}

export function returnToScript() {
  navigate({ view: 'present', params: {} })
  replay()
}

export function end() {
  interrupt()
  usePresenting.setState(false)
  restoreSettings?.()
  restoreSettings = undefined
  queue = queue.then(releaseLease).catch(() => {})
  if (useRoute.getState().view === 'present') navigate({ view: 'explore', params: {} })
  // This comes last, so that the entry left in the history still names the beat.
  setState(usePresent.getInitialState(), true)
}

const CUED = { status: 'cued', overlay: undefined, notice: undefined } as const

/** Goes to a beat without running it, as a link does. */
export function cue(at: number, notice?: string) {
  if (usePresenting.getState()) interrupt()
  setState({ ...CUED, at, notice })
}

/** Stops the beat, but keeps the demo's place and its lease on the database. */
export function leaveStage() {
  if (usePresenting.getState() && getState().status !== 'cued') interrupt()
  setState(CUED)
}
