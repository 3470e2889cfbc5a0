import { create } from 'zustand'
import type { Exchange } from '../../host/exchange.ts'
import { messageOf } from '../../host/failure.ts'
import { resetDatabase, usePostgres } from '../database/store.ts'
import { liveTraffic } from '../traffic/store.ts'
import { endingOf, type Ending } from './ending.ts'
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
  // The tools are listed in the first chapter, and whenever the server is new.
  const tools = chapter !== 'ask' && design === before.design ? before.tools : undefined
  useStory.setState({ chapter, design, tools, beat, finished, exchanges: [], status: { is: 'playing' } }, true)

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

  try {
    if (usePostgres.getState().status.is === 'failed') void resetDatabase()
    const { server, token } = DESIGNS[design]
    const calls = CHAPTERS[chapter].calls[design]
    await show(asking())
    if (!tools) await show(...listing(await listTools({ server, token })))
    await show(choosing(calls[0]!))

    if (usePostgres.getState().status.is !== 'ready') useStory.setState({ status: { is: 'waiting' } })
    const attempts = await tryCalls({ server, token }, calls, signal)
    for (const [at, attempt] of attempts.entries())
      await show(...(at > 0 ? [choosing(attempt.call, calls[at - 1])] : []), ...calling(attempt))

    const ending = endingOf(chapter, attempts.at(-1)!)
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
