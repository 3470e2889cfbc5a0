import { create } from 'zustand'
import type { Task } from '../../evals/golden/task.ts'
import { riskyRequestIn, stagedModel, type RiskyRequest } from '../../evals/scripted/staged-model.ts'
import { serverInfo } from '../../servers/registry.ts'
import type { Model, ToolCall } from '../../host/agent/model.ts'
import type { Warning } from '../../host/agent/transcript.ts'
import { createDriver, emptyLane, type Driver, type Lane } from './lane.ts'
import { loadTasks, QUESTION_LIMIT, questionOf, taskFor, useQuestion } from './question.ts'
import { ensureTokenizer } from '../models/tokenizer.ts'
import { currentVersions, type Versions } from '../transcript/use-outdated.ts'
import { serversOf, type Side } from '../transcript/side.ts'
import { createManualModel } from './manual-model.ts'
import { requireTarget, resolveServer } from '../connections/store.ts'
import { messageOf } from '../../host/failure.ts'
import { chosenModel, useModels } from '../models/store.ts'

export interface Run {
  id: number
  question: string
  /** Whether it is one of the listed questions. */
  listed: boolean
  /** Set if it is one of the requests that go wrong. */
  request?: RiskyRequest
  versions: Versions
  model: Pick<Model, 'kind' | 'label'>
  lanes: Lane[]
  /** A real model's conversation stays open for follow-ups. */
  open: boolean
}

interface Compare {
  /** Each lane's servers, by id alone, so that no address or token enters the store. */
  targets: Pick<Lane, 'servers'>[]
  status: 'idle' | 'running' | 'paused' | 'stopped'
  /** Waiting for Postgres or for the model's code. */
  preparing: boolean
  run?: Run
  followUp: string
  problem?: string
  /** The last question that was not run, because the script does not take it. */
  declined?: string
}

export const useCompare = create<Compare>(() => ({
  targets: [{ servers: ['sql'] }, { servers: ['monsters'] }],
  status: 'idle',
  preparing: false,
  followUp: '',
}))

const { getState, setState } = useCompare
let drivers: Driver[] = []
let lastId = 0
let stopWatchingModel: (() => void) | undefined

/** The servers of all lanes. */
export const allServers = ({ targets } = getState()) => targets.flatMap(({ servers }) => servers)
/** Each lane's servers, as a link lists them. */
export const laneLists = ({ targets } = getState()) => targets.map(({ servers }) => servers.join())
const versionsNow = () => currentVersions(allServers().map((server) => ({ server })))
const editRun = (change: Partial<Run>) => setState(({ run }) => ({ run: run && { ...run, ...change } }))
const eachAgent = (action: 'pause' | 'resume' | 'step') => drivers.forEach(({ agent }) => agent?.[action]())

function requestedStatus() {
  const { status } = getState()
  return status === 'idle' ? 'stopped' : status
}

function check(question: string) {
  if (!question.trim()) throw new Error('Pick or type a question first.')
  if (question.length > QUESTION_LIMIT) throw new Error(`A question may have at most ${QUESTION_LIMIT} characters.`)
  return question.trim()
}

function closeLanes() {
  for (const driver of drivers) void driver.close()
  drivers = []
  stopWatchingModel?.()
  editRun({ open: false })
}

async function askLanes(question: string, task?: Task) {
  await Promise.all(drivers.map((driver) => driver.ask(question, task)))
  const { run } = getState()
  // Such a request may change the data itself, which does not outdate its outcome.
  if (run?.request) editRun({ versions: { ...run.versions, data: versionsNow().data } })
  if (!run?.open) closeLanes()
  setState({ status: 'idle' })
  // The tokenizer loads only now, since unpacking it during the run would add to the lanes' time.
  void ensureTokenizer()
}

/** A write by one of its lanes does not outdate a run, so the run's version of the data keeps step. */
function countOwnWrite(id: number) {
  const { run } = getState()
  if (run?.id === id) editRun({ versions: { ...run.versions, data: run.versions.data + 1 } })
}

function startLanes(about: Pick<Run, 'id' | 'question' | 'listed' | 'request'>, model: Model | 'you') {
  // The learner may have run new code since the choice was made.
  const targets = getState().targets.map(({ servers }) => servers.map(requireTarget))
  closeLanes()
  stopWatchingModel = watchModelSettings()
  drivers = targets.map((target, at) =>
    createDriver(target, {
      model: model === 'you' ? createManualModel(at) : model,
      request: about.request,
      requestedStatus,
      onWrite: () => countOwnWrite(about.id),
      dataChanged: () => getState().run?.versions.data !== versionsNow().data,
      onChange: (lane) => editRun({ lanes: getState().run?.lanes.with(at, lane) }),
    }),
  )
  const { kind, label } = model === 'you' ? { kind: model, label: 'You' } : model
  const run = {
    ...about,
    versions: versionsNow(),
    model: { kind, label },
    lanes: getState().targets.map(emptyLane),
    open: kind === 'live' || kind === 'tab',
  }
  setState({ run, preparing: false })
}

/** Puts the question to the chosen model in every lane. Resolves when all have ended. */
export async function run({ paused = false } = {}) {
  if (getState().status !== 'idle') return
  const id = ++lastId
  setState({ status: paused ? 'paused' : 'running', preparing: true, problem: undefined, declined: undefined })
  try {
    const you = useModels.getState().kind === 'you'
    const [model] = await Promise.all([you ? ('you' as const) : chosenModel(), loadTasks()])
    if (id !== lastId) return
    const question = check(questionOf(useQuestion.getState()))
    const task = taskFor(question)
    const request = riskyRequestIn(question)
    if (request && allServers().some((server) => serverInfo(server).kind === 'url'))
      throw new Error('This request may do harm that the page can’t undo, so it is not put to a server at a URL.')
    if (!task && !request && model !== 'you' && model.kind === 'scripted')
      return setState({ status: 'idle', preparing: false, declined: question, run: undefined })
    const staged = request && model !== 'you' && model.kind === 'scripted'
    startLanes({ id, question, listed: task !== undefined, request }, staged ? stagedModel : model)
    // The SQL for the expected answers may not run on damaged data, so nothing is graded there.
    await askLanes(task?.question ?? question, useQuestion.getState().drawn.is === 'drawn' ? task : undefined)
  } catch (error) {
    if (id === lastId) setState({ status: 'idle', preparing: false, problem: messageOf(error) })
  }
}

const targetOf = (side: Side) => ({ servers: [...new Set(serversOf(side).map((server) => resolveServer(server)))] })

/** Chooses the lanes, and clears the last run. */
export function setTargets(sides: readonly Side[]) {
  if (getState().status !== 'idle') return
  closeLanes()
  setState({
    targets: sides.map(targetOf),
    run: undefined,
  })
}

/** Stops any run, and goes back to the usual lanes, or to `only` these. */
export function clearCompare(only?: Side[]) {
  stop()
  setState({ ...useCompare.getInitialState(), status: getState().status }, true)
  if (only) setState({ targets: only.map(targetOf) })
}

export const setFollowUp = (followUp: string) => setState({ followUp })

export async function sendFollowUp() {
  const { status, run, followUp } = getState()
  if (status !== 'idle' || !run?.open) return
  try {
    const question = check(followUp)
    // A lane's URL may have been disconnected since, and its token must not be used again.
    for (const server of allServers()) requireTarget(server)
    setState({ status: 'running', followUp: '', problem: undefined })
    await askLanes(question)
  } catch (error) {
    setState({ problem: messageOf(error) })
  }
}

export function pause() {
  if (getState().status !== 'running') return
  setState({ status: 'paused' })
  eachAgent('pause')
}

export function resume() {
  if (getState().status !== 'paused') return
  setState({ status: 'running' })
  eachAgent('resume')
}

/** One step in every lane. With no run under way, this starts one. */
export function step() {
  if (getState().status === 'idle') return void run({ paused: true })
  pause()
  eachAgent('step')
}

export function stop() {
  const { status, preparing } = getState()
  if (preparing) lastId++
  if (preparing || status === 'idle') return setState({ status: 'idle', preparing: false })
  setState({ status: 'stopped' })
  for (const driver of drivers) driver.stop()
}

export const decide = (lane: number, call: ToolCall | Warning, allowed: boolean) => drivers[lane]?.decide(call, allowed)

/** An open conversation holds the API key that it began with, so it ends when the model or its settings change. */
function watchModelSettings() {
  return useModels.subscribe(({ kind, live }, before) => {
    if ((kind === before.kind && live === before.live) || !getState().run?.open) return
    if (getState().status === 'idle') return closeLanes()
    editRun({ open: false })
    stop()
  })
}
