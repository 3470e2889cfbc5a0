import { scriptedModel } from '../../evals/scripted/scripted-model.ts'
import type { Phase } from '../../host/agent/transcript.ts'
import type { Step } from '../../lessons/scene.ts'
import { currentCode, run as runCode } from '../build/store.ts'
import { call } from '../explore/calls.ts'
import { openCompareTab } from '../compare/link.ts'
import { queueCall, sendCalls } from '../compare/manual-model.ts'
import { decide, run as runCompare, stop, useCompare } from '../compare/store.ts'
import { startAttack, useHostAttack } from '../evals/host/store.ts'
import { openTab } from '../evals/link.ts'
import { startGolden, startSafety } from '../evals/store.ts'
import { runExperiments } from '../experiments/store.ts'
import { useExplore } from '../explore/store.ts'
import { chooseModel } from '../models/store.ts'
import { ensureTokenizer } from '../models/tokenizer.ts'
import { playStory } from '../oauth/store.ts'
import type { Args } from '../../host/primitives.ts'
import { resetDatabase } from '../database/store.ts'
import { packProject } from '../build/project.ts'
import { applyScene, selectInExplore, chooseQuestion, reconnect, showView, useScene } from './store.ts'
import { setTab, showExchange } from '../traffic/store.ts'
import { wire } from '../engines.ts'

/** Saves a file, as a download. */
export type Save = (name: string, content: Blob) => void

/** Plays the scripted model's next turn through the actions that a visitor uses as the model. */
async function playTurn(lane: number, { seen }: Phase & { is: 'thinking' }) {
  const { calls } = await scriptedModel.turn(seen, { signal: new AbortController().signal, onText() {} })
  for (const { name, args } of calls) queueCall(lane, name, args as Args)
  sendCalls(lane)
}

function endCompare() {
  stop()
  return new Promise<void>((resolve) => {
    const check = () => useCompare.getState().status === 'idle' && (unsubscribe(), resolve())
    const unsubscribe = useCompare.subscribe(check)
    check()
  })
}

async function compare({ model, question, counted }: Step & { do: 'compare' }) {
  openCompareTab('question')
  await endCompare()
  chooseModel(model)
  if (question) await chooseQuestion(question)

  const handled = new WeakSet<Phase>()
  const unsubscribe = useCompare.subscribe(({ run }) =>
    run?.lanes.forEach(({ transcript: { phase } }, lane) => {
      if (handled.has(phase)) return
      handled.add(phase)
      if (phase.is === 'approving') decide(lane, phase.call, true)
      if (phase.is === 'warning') decide(lane, phase.warning, true)
      if (phase.is === 'thinking' && model === 'you') playTurn(lane, phase).catch(stop)
    }),
  )
  await runCompare().finally(unsubscribe)
  if (counted) await ensureTokenizer()
  const { problem, declined } = useCompare.getState()
  if (problem) throw new Error(problem)
  if (declined) throw new Error('The scripted model takes only the listed questions.')
}

/** Switches to Explore, unless Build is already showing the same panels for the learner's server. */
function showExplorePanels() {
  if (useScene.getState().view !== 'build' || useExplore.getState().selected !== 'mine') showView('explore')
}

/** Performs a step in its view. Resolves when it has ended, or rejects with a message for the visitor. */
export async function perform(step: Step, save?: Save): Promise<unknown> {
  switch (step.do) {
    case 'show':
      return applyScene(step.scene)
    case 'connect':
    case 'call':
      selectInExplore(step)
      showExplorePanels()
      // A refusal may be just what the step is meant to show.
      return step.do === 'call' ? call() : reconnect().catch(() => {})
    case 'inspect': {
      const exchange = wire.all().findLast(({ method }) => method === step.method)
      if (!exchange) throw new Error(`Traffic holds no ${step.method}.`)
      showExplorePanels()
      setTab(step.tab)
      return showExchange(exchange.id)
    }
    case 'reset':
      return resetDatabase()
    case 'compare':
      showView('compare')
      return compare(step)
    case 'experiments':
      showView('compare')
      openCompareTab('choose')
      return runExperiments(step.ids)
    case 'suite':
      showView('evals')
      openTab(step.suite)
      return step.suite === 'golden' ? startGolden() : startSafety()
    case 'attack': {
      const { attack, defended, cut } = step
      await applyScene({ view: 'evals', tab: 'host', setup: { attack, defended, cut } })
      await startAttack('careful')
      const { problem } = useHostAttack.getState()
      if (problem) throw new Error(problem)
      return
    }
    case 'oauth':
      showView('oauth')
      return playStory(step.story)
    case 'run':
      showView('build')
      return runCode()
    case 'download': {
      showView('build')
      const { name, bytes } = await packProject(currentCode())
      return save?.(name, new Blob([bytes]))
    }
  }
}
