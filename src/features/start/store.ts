import { create } from 'zustand'
import type { Exchange } from '../../host/exchange.ts'
import { messageOf } from '../../host/failure.ts'
import { resetDatabase, usePostgres } from '../database/store.ts'
import { liveTraffic } from '../traffic/store.ts'
import { endingOf, endingWithoutCall, type Ending } from './ending.ts'
import { answering, asking, calling, choosing, listing, type Moment } from './moments.ts'
import { listTools, tryCalls } from './run.ts'
import { CHAPTERS, DESIGNS, type ChapterId, type Design } from './script.ts'

type Status =
  { is: 'idle' | 'playing' | 'waiting' } | { is: 'ended'; ending: Ending } | { is: 'failed'; message: string }

export interface Story extends Partial<Moment> {
  chapter: ChapterId
  design: Design
  status: Status
  /** Counts moments, so that each one is animated. */
  beat: number
  /** The exchanges that have been shown in this chapter. */
  exchanges: Exchange[]
  /** The tables that the previous chapter dropped, and that its lease put back. */
  restored?: string[]
  /** The frames are open, and the story waits. */
  reading?: boolean
  /** The last chapter has been seen to its end. */
  finished?: boolean
}

export const useStory = create<Story>(() => ({
  chapter: 'ask',
  design: 'sql',
  status: { is: 'idle' },
  beat: 0,
  exchanges: [],
}))

let playing: AbortController | undefined
let skipping: AbortController | undefined

/** Shows a chapter on one design, in place of whatever was playing. */
export async function play(chapter: ChapterId, design = useStory.getState().design) {
  playing?.abort()
  const { signal } = (playing = new AbortController())
  const hurry = AbortSignal.any([signal, (skipping = new AbortController()).signal])
  const { beat, finished, ...before } = useStory.getState()
  const calls = CHAPTERS[chapter].calls[design]
  // The tools are listed in the first chapter, whenever the server is new, and when the list is all there is to show.
  const known = chapter !== 'ask' && design === before.design && calls.length > 0 ? before.tools : undefined
  const restored = before.effects?.lost ?? []
  useStory.setState(
    { chapter, design, tools: known, restored, beat, finished, exchanges: [], status: { is: 'playing' } },
    true,
  )

  async function show(...moments: Moment[]) {
    for (const moment of moments) {
      signal.throwIfAborted()
      const { exchange } = moment.travel
      useStory.setState(({ beat, exchanges }) => ({
        ...moment,
        status: { is: 'playing' },
        beat: beat + 1,
        exchanges: exchange && !exchanges.includes(exchange) ? [...exchanges, exchange] : exchanges,
      }))
      do await pause(moment.travel.ms, hurry)
      while (useStory.getState().reading && !hurry.aborted)
    }
    signal.throwIfAborted()
  }

  const { server, token } = DESIGNS[design]

  async function showTools() {
    const listed = await listTools({ server, token })
    await show(...listing(listed))
    return listed.tools
  }

  async function showCalls() {
    await show(choosing(calls[0]!))
    if (usePostgres.getState().status.is !== 'ready') useStory.setState({ status: { is: 'waiting' } })
    const attempts = await tryCalls({ server, token }, calls, signal)
    for (const [at, attempt] of attempts.entries())
      await show(...(at > 0 ? [choosing(attempt.call, calls[at - 1])] : []), ...calling(attempt))
    return endingOf(chapter, attempts.at(-1)!)
  }

  try {
    if (usePostgres.getState().status.is === 'failed') void resetDatabase()
    await show(asking())
    const tools = known ?? (await showTools())
    const ending = calls.length > 0 ? await showCalls() : endingWithoutCall(tools, restored.length > 0)
    await show(answering())
    useStory.setState({ status: { is: 'ended', ending }, finished: finished || chapter === 'break' })
  } catch (error) {
    if (!signal.aborted) useStory.setState({ status: { is: 'failed', message: messageOf(error) } })
  }
}

/** Goes straight to the end of the chapter. */
export const skip = () => skipping?.abort()

export const setReading = (reading: boolean) => useStory.setState({ reading })

/** Abandons a chapter that has not ended. */
export function stop() {
  playing?.abort()
  const { status, finished } = useStory.getState()
  // Traffic keeps the story's frames, but Explore should not open on the last of them.
  if (status.is !== 'idle') liveTraffic.resetView('wire')
  if (status.is === 'ended') setReading(false)
  else useStory.setState({ ...useStory.getInitialState(), finished }, true)
}

function pause(ms: number, signal: AbortSignal) {
  return new Promise((resolve) => {
    if (signal.aborted) return resolve(undefined)
    signal.addEventListener('abort', resolve, { once: true })
    setTimeout(resolve, ms)
  })
}
