import { create } from 'zustand'
import { REVISIONS } from '../../host/exchange.ts'
import type { Scene, ExploreTarget } from '../../lessons/scene.ts'
import { openCompareTab } from '../compare/link.ts'
import { loadTasks, setQuestion, useQuestion } from '../compare/question.ts'
import { clearCompare } from '../compare/store.ts'
import { configure, connectionTo, disconnect } from '../connections/store.ts'
import { setUpAttack } from '../evals/host/store.ts'
import { openTab } from '../evals/link.ts'
import { clearResults } from '../explore/calls.ts'
import { forgetChoice, open, serverOf, setMode, setNaive, useExplore } from '../explore/store.ts'
import { chooseModel } from '../models/store.ts'
import { chooseStory } from '../oauth/store.ts'
import { liveTraffic } from '../traffic/store.ts'

/** The view that is shown beside a lesson or a slide. */
export const useScene = create<{ view: Scene['view'] }>(() => ({ view: 'explore' }))
export const showView = (view: Scene['view']) => useScene.setState({ view })

const DEFAULT_TARGET = { naive: false, revision: REVISIONS[0], transport: 'memory', caller: 'guest' } as const
const TASK_ID = /^[a-z\d-]+$/

/** Selects something in Explore. Fields that are left out stay as they are. */
export function selectInExplore({
  caller,
  naive,
  server,
  revision,
  transport,
  tool,
  resource,
  prompt,
  args,
}: ExploreTarget) {
  if (caller) configure({ demoToken: caller === 'guest' ? undefined : caller })
  if (naive !== undefined) setNaive(naive)
  open({ server, revision, transport, tool, resource, prompt, args })
}

/** Disconnects first, so that the handshake crosses the wire again. */
export function reconnect() {
  const server = serverOf(useExplore.getState())
  disconnect(server)
  return connectionTo(server)
}

/** The id of the golden task to ask. Its wording is known only once Postgres has loaded and the data is undamaged. */
let pendingTaskId: string | undefined

useQuestion.subscribe(({ drawn, typed }) => {
  const task = drawn.is === 'drawn' && drawn.tasks.find(({ id }) => id === pendingTaskId)
  if (typed !== undefined) pendingTaskId = undefined
  else if (task) setQuestion(task.question)
})

/** Takes a golden task's id, or else the words themselves. With neither, Compare asks its usual question. */
export async function chooseQuestion(question?: string) {
  pendingTaskId = question && TASK_ID.test(question) ? question : undefined
  setQuestion(pendingTaskId ? undefined : question)
  await loadTasks()
}

function setCompare({ tab = 'question', model = 'scripted', question, only }: Scene & { view: 'compare' }) {
  clearCompare(only)
  openCompareTab(tab)
  chooseModel(model)
  void chooseQuestion(question)
}

function setExplore(scene: Scene & { view: 'explore' | 'build' }) {
  const server = scene.server ?? (scene.view === 'build' ? 'mine' : 'monsters')
  forgetChoice(server)
  clearResults()
  setMode(scene.mode ?? 'form')
  liveTraffic.resetView(scene.panel ?? 'wire')
  selectInExplore({ ...DEFAULT_TARGET, ...scene, server })
}

/**
 * Sets the page up from any earlier state, but leaves the data alone. Resolves once Explore's server has listed what it
 * offers. It never waits for Postgres, and never rejects: each view shows its own failures.
 */
export async function applyScene(scene: Scene) {
  showView(scene.view)
  if (scene.view === 'evals' && scene.setup) setUpAttack({ cut: undefined, ...scene.setup })
  if (scene.view === 'evals') return openTab(scene.tab ?? 'golden')
  if (scene.view === 'oauth') return (liveTraffic.resetView('wire'), chooseStory('sign-in'))
  if (scene.view === 'compare') return setCompare(scene)
  setExplore(scene)
  if (scene.view === 'explore') await reconnect().catch(() => {})
}
