import { create } from 'zustand'
import { MY_SERVER } from '../../servers/registry.ts'
import type { ConsoleLine } from '../../sandbox/messages.ts'
import type { Problem } from '../../sandbox/problem.ts'
import type { Listeners } from '../../sandbox/supervise.ts'
import { TEMPLATES } from '../../sandbox/templates.ts'
import { sandbox } from '../engines.ts'
import { connectionTo, disconnect, forgetMyServer, setMyServer, useHost } from '../connections/store.ts'
import { messageOf } from '../../host/failure.ts'
import { PLAYGROUND, replaceDraft, saveDraft, useDrafts } from './drafts.ts'
import { noteSlip } from '../explore/calls.ts'
import { forgetChoice, listingOf, open, useExplore } from '../explore/store.ts'
import { findPrimitive } from '../../host/primitives.ts'

const LINES_KEPT = 500
const PROBLEMS_KEPT = 20

interface Build {
  /** The draft in the editor, and its text until it is edited. */
  key: string
  startingCode: string
  /** The last Run. It is never stored, so no code runs on page load. */
  ran?: { key: string; code: string }
  starting: boolean
  /** The server was stopped by a fatal problem, and has not been started again. */
  stopped: boolean
  problems: Problem[]
  lines: (ConsoleLine & { id: number })[]
  /** How many lines were printed since the console was last cleared. */
  printed: number
}

export const useBuild = create<Build>(() => ({
  key: PLAYGROUND,
  startingCode: TEMPLATES.monster.code,
  starting: false,
  stopped: false,
  problems: [],
  lines: [],
  printed: 0,
}))

/** Switches the editor to a draft, which holds `startingCode` until it is edited. With no arguments, the playground's. */
export function openDraft(key = PLAYGROUND, startingCode = TEMPLATES.monster.code) {
  useBuild.setState({ key, startingCode })
}

export function currentCode() {
  const { key, startingCode } = useBuild.getState()
  return useDrafts.getState()[key]?.code ?? startingCode
}

export function useCode() {
  const key = useBuild((build) => build.key)
  const startingCode = useBuild((build) => build.startingCode)
  return useDrafts((drafts) => drafts[key]?.code) ?? startingCode
}

export const editCode = (code: string) => saveDraft(useBuild.getState().key, code)

/** The text that was there stays among the draft's earlier versions. */
export const replaceCode = (code: string) => replaceDraft(useBuild.getState().key, code, currentCode())

export const clearConsole = () => useBuild.setState({ lines: [], printed: 0 })

function addProblem(problem: Problem) {
  const differs = ({ message, line }: Problem) => message !== problem.message || line !== problem.line
  useBuild.setState(({ problems }) => ({ problems: [problem, ...problems.filter(differs)].slice(0, PROBLEMS_KEPT) }))
}

/** Lines are added in batches, so that a flood of them costs few renders. */
function createPrinter(isCurrent: () => boolean) {
  const batch: ConsoleLine[] = []
  function flush() {
    const fresh = batch.splice(0)
    if (!isCurrent()) return
    useBuild.setState(({ lines, printed }) => ({
      lines: [...lines, ...fresh.map((line, index) => ({ ...line, id: printed + index }))].slice(-LINES_KEPT),
      printed: printed + fresh.length,
    }))
  }
  return (line: ConsoleLine) => {
    if (batch.push(line) === 1) setTimeout(flush, 50)
  }
}

let stopper = new AbortController()

/** Ends every worker that Run's code has, including a loop that no call is waiting for. The next call starts a new one. */
export function stopServer() {
  stopper.abort()
  stopper = new AbortController()
}

/** Starts the editor's code as "My server", in place of the last one. Resolves with whether it listed what it offers. */
export async function run(): Promise<boolean> {
  const ran = { key: useBuild.getState().key, code: currentCode() }
  const isCurrent = () => useBuild.getState().ran === ran
  useBuild.setState({ ran, starting: true, problems: [], lines: [], printed: 0 })

  const listeners: Listeners = {
    onConsole: createPrinter(isCurrent),
    onProblem(problem) {
      if (!isCurrent()) return
      addProblem(problem)
      if (problem.wrongResult) noteSlip(MY_SERVER.id, problem.message)
      if (!problem.fatal) return
      useBuild.setState({ stopped: true })
      // Disconnects after the call in flight has been answered. The next call starts the server again.
      setTimeout(() => isCurrent() && disconnect(MY_SERVER.id))
    },
  }
  setMyServer(async (context) => {
    const transport = await sandbox.launch(ran.code, { ...listeners, signal: stopper.signal })(context)
    if (isCurrent()) useBuild.setState({ stopped: false })
    return transport
  })
  open({ server: MY_SERVER.id })

  const failure = await connectionTo(MY_SERVER.id).then(() => {
    const listed = useHost.getState().servers[MY_SERVER.id]
    return listed?.is === 'failed' ? listed.message : undefined
  }, messageOf)
  if (!isCurrent()) return false
  useBuild.setState(({ stopped }) => ({ starting: false, stopped: stopped || failure !== undefined }))
  if (failure === undefined) forgetLostChoice()
  else if (!useBuild.getState().problems.some(({ fatal }) => fatal)) addProblem({ message: failure, fatal: true })
  return failure === undefined
}

/** If the chosen tool is no longer listed, as after a rename, the first one is shown instead. */
function forgetLostChoice() {
  const listing = listingOf(MY_SERVER.id)
  if (listing && findPrimitive(listing, useExplore.getState().choices[MY_SERVER.id])?.unlisted)
    forgetChoice(MY_SERVER.id)
}

/** Stops a server that was started from another draft, so that it is not mistaken for this draft's. */
export function stopOtherDraft() {
  const { ran, key, startingCode } = useBuild.getState()
  if (!ran || ran.key === key) return
  forgetMyServer()
  useBuild.setState({ ...useBuild.getInitialState(), key, startingCode }, true)
}
