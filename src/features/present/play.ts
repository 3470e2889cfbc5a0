import { ensureTokenizer } from '../models/tokenizer.ts'
import { ESCAPE, QUESTION, type Beat } from './demo.ts'
import { experimentsEnded, runExperiments, useExperiments } from '../experiments/store.ts'
import { EXPERIMENTS } from '../../evals/experiments/claims.ts'
import { playground } from '../engines.ts'
import { ensureEscapedData, ensureIntactData, rememberEscape } from './data.ts'
import { script } from './script.ts'
import { perform } from '../scene/steps.ts'
import type { Exchange } from '../../host/exchange.ts'
import { clearResults, stop as stopCall } from '../explore/calls.ts'
import { applyScene, chooseQuestion, selectInExplore } from '../scene/store.ts'

export const unmeasuredExperiments = () => EXPERIMENTS.filter((id) => !useExperiments.getState().results[id])
/** The experiments whose results the current demo shows. */
export const experimentsInScript = () =>
  EXPERIMENTS.filter((id) => script().beats.some(({ show }) => show === (id === 'growth' ? 'growth' : 'verdict')))
const onlyLists = (beat: Beat) => beat.show === 'tools' || (beat.show === 'frame' && beat.method !== 'tools/call')

/** Brings the page from any state to the one that the beat starts from. */
export async function setUpBeat(beat: Beat, signal: AbortSignal) {
  // Beats that don't use Explore must not leave it aimed at the naive server.
  selectInExplore({ naive: false })
  if (beat.show === 'verdict' || beat.show === 'growth') return applyScene({ view: 'compare', tab: 'choose' })
  if (beat.show === 'attack') return ensureIntactData()
  if (beat.show === 'answer' && beat.afterEscape) await ensureEscapedData(signal)
  else if (!onlyLists(beat)) await ensureIntactData()
  signal.throwIfAborted()

  if (beat.show === 'lanes' || beat.show === 'scores' || beat.show === 'reach') {
    await applyScene({ view: 'compare' })
    await chooseQuestion(('question' in beat && beat.question) || QUESTION)
  } else await applyScene({ view: 'explore', ...('spot' in beat && beat.spot) })
  playground.forgetCalls()
}

/** Stopping a statement restarts Postgres, so a call that is about to end is better left to. */
const GRACE_MS = 1000

/** A speaker's own call may be slow on purpose, and the next beat must not wait for it. */
async function callUntilLeft(signal: AbortSignal) {
  let ended = false
  signal.addEventListener('abort', () => setTimeout(() => ended || stopCall(), GRACE_MS))
  await perform({ do: 'call' }).finally(() => (ended = true))
}

/** Makes the beat's calls. */
export async function runBeat(beat: Beat, signal: AbortSignal) {
  switch (beat.show) {
    case 'tools':
      await perform({ do: 'connect', server: 'sql' })
      // Only an admin is offered every tool.
      return perform({ do: 'connect', server: 'monsters', caller: 'demo-admin' })
    case 'lanes':
    case 'scores':
      await perform({ do: 'compare', model: 'scripted' })
      return void ensureTokenizer()
    case 'growth':
    case 'verdict':
      await ensureIntactData()
      // Experiments that were just stopped must end before they can be started again.
      await experimentsEnded()
      signal.throwIfAborted()
      return runExperiments(
        unmeasuredExperiments().filter((id) => (id === 'growth') === (beat.show === 'growth')),
        { brief: true },
      )
    case 'attack':
      return perform({ do: 'attack', ...beat.setup })
    case 'reach':
    case 'burst':
      return // Its view sends the calls, for as long as it is on stage.
    default:
      if (beat.show === 'answer' && beat.whole) return callUntilLeft(signal)
      await perform({ do: onlyLists(beat) ? 'connect' : 'call' })
      if (beat.spot === ESCAPE) rememberEscape()
  }
}

/** Puts the first call of Compare's domain lane in Explore, in place of whatever an earlier beat left there. */
export function selectCallOfLanes(exchanges: Exchange[]) {
  const call = exchanges.find(({ server, method }) => server === 'monsters' && method === 'tools/call')
  const { name, arguments: args } = call ? JSON.parse(call.request.text).params : {}
  clearResults()
  selectInExplore({ server: 'monsters', caller: 'guest', tool: name, args })
}
