import type { Connection } from '../connection.ts'
import { messageOf } from '../failure.ts'
import type { WireLog } from '../wire-log.ts'
import { ANSWER_TOOL, readAnswer } from './answer.ts'
import type { Pin } from './definitions.ts'
import { createExposure } from './exposure.ts'
import { createOffer } from './offer.ts'
import { createPauseControl } from './pause-control.ts'
import { ConversationError, type Context, type Message, type Model, type ToolCall, type ToolResult } from './model.ts'
import { missingArgument, type Route } from './tool-router.ts'
import { replyText } from './reply-text.ts'
import type { Ending, Phase, SentRequest, Step, Transcript, Warning } from './transcript.ts'

export const TURN_LIMIT = 12
const CALLS_PER_TURN = 64
const REMINDER = `Now give that answer by calling ${ANSWER_TOOL.name}.`

export interface AgentOptions {
  connections: Connection[]
  wire: WireLog
  model: Model
  /** Asked before each call that may write. */
  approve: (call: ToolCall, signal: AbortSignal) => Promise<boolean>
  /**
   * Asked when a definition has changed, and each time that data could leave after untrusted text was read. It then
   * takes the place of `approve`. Without it nobody is there to ask, so the answer is no.
   */
  onWarning?: (warning: Warning, signal: AbortSignal) => Promise<boolean>
  /** Whether a server is the host's own code. Its annotations are then believed, and it is listed only once. */
  trusted?: (server: string) => boolean
  /** What the user accepted of a server before this conversation. */
  pinOf?: (connection: Connection) => Pin | undefined
  /** Takes every change and lets all data leave, to show what the warnings are for. */
  undefended?: boolean
  onChange?: (transcript: Transcript) => void
  /** Awaited before each step, so that a view can slow the run down. The wait is left out of all timings. */
  pace?: () => Promise<void>
  /** Wraps each request to a server, to observe its effects. What it adds is left out of all timings. */
  around?: <T>(send: () => Promise<T>) => Promise<T>
  paused?: boolean
  turnLimit?: number
}

/** The answer, if a turn's only call is a valid one to the answer tool. */
function answerIn([call, ...others]: ToolCall[]) {
  const answer = call?.name === ANSWER_TOOL.name && others.length === 0 ? readAnswer(call.args) : undefined
  return answer?.is === 'invalid' ? undefined : answer
}

/** The agent loop: the model requests tool calls, the host makes them, and the results go back to the model. */
export async function createAgent(options: AgentOptions) {
  const {
    connections,
    wire,
    model,
    approve,
    onWarning,
    trusted = () => false,
    pinOf,
    undefended,
    onChange,
    pace,
    around = (send) => send(),
    turnLimit = TURN_LIMIT,
  } = options
  const offer = await createOffer(connections, {
    trusted,
    pinOf,
    ask: (server, changes, signal) => warn({ is: 'changed', server, changes }, signal),
  })
  const exposure = createExposure(trusted)
  const pauseControl = createPauseControl(options.paused ?? false)
  const messages: Message[] = []
  let transcript: Transcript = { steps: [], phase: { is: 'idle' } }
  let running: AbortController | undefined

  function update(change: Partial<Transcript>) {
    transcript = { ...transcript, ...change }
    onChange?.(transcript)
  }
  const enter = (phase: Phase) => update({ phase })
  const add = (step: Step) => update({ steps: [...transcript.steps, step] })

  async function beforeStep(signal: AbortSignal) {
    if (!signal.aborted) await pace?.()
    if (!pauseControl.paused || signal.aborted) return
    const released = pauseControl.wait()
    enter({ is: 'paused' })
    await released
  }

  async function warn(warning: Warning, signal: AbortSignal) {
    if (undefended) return true
    if (signal.aborted) return false
    const answer = onWarning?.(warning, signal)
    if (answer) enter({ is: 'warning', warning })
    const allowed = (await answer) === true && !signal.aborted
    update({ warnings: [...(transcript.warnings ?? []), { warning, allowed }] })
    return allowed
  }

  /** Why the call may not be made, if so. */
  async function refusalOf(call: ToolCall, route: Route, signal: AbortSignal) {
    const { connection, request, writes } = route
    const leak = undefended ? undefined : exposure.leakOf(route)
    if (leak) {
      const allowed = await warn({ is: 'leaving', server: connection.info.server, request, writes, ...leak }, signal)
      return allowed ? undefined : 'This call could carry data out after untrusted text was read, and was not allowed.'
    }
    if (!writes) return undefined
    const allowed = approve(call, signal)
    enter({ is: 'approving', call, server: connection.info.server })
    return (await allowed) && !signal.aborted ? undefined : 'The user did not allow this call.'
  }

  async function send(route: Route, signal: AbortSignal) {
    const { connection, request, writes } = route
    const [firstId, began] = [wire.totals.lastId + 1, performance.now()]
    const reply = await connection.request(request, { signal })
    exposure.note(route, reply)
    const sent: SentRequest = {
      server: connection.info.server,
      request,
      writes,
      exchanges: [],
      bytes: 0,
      ms: performance.now() - began,
    }
    for (let id = firstId; id <= wire.totals.lastId; id++) {
      const exchange = wire.get(id)
      if (exchange?.connection !== connection.info.connection) continue
      sent.exchanges.push(id)
      sent.bytes += exchange.request.bytes + (exchange.response?.bytes ?? 0)
    }
    return { ...replyText(reply), sent }
  }

  /** Returns a result even for a call that was not made, since providers reject a tool call that has no result. */
  async function handle(call: ToolCall, index: number, signal: AbortSignal) {
    const notMade = (text: string) => ({ text, isError: true })
    const { name, args } = call
    if (index >= CALLS_PER_TURN) return notMade(`The host makes at most ${CALLS_PER_TURN} calls in a turn.`)
    await beforeStep(signal)
    if (signal.aborted) return notMade('The user stopped the run before this call.')
    if (name === ANSWER_TOOL.name) {
      const answer = readAnswer(args)
      return notMade(
        answer.is === 'invalid' ? answer.problem : 'Read the results first, then answer in a turn of its own.',
      )
    }
    if (typeof args !== 'object' || args === null || Array.isArray(args))
      return notMade('The arguments are not a JSON object, so the host made no call.')
    const findRoute = () => offer.router.route(name, args as Record<string, unknown>)
    const offered = findRoute()
    if (!offered) return notMade(`There is no tool called ${name}.`)
    const missing = missingArgument(name, args as Record<string, unknown>)
    if (missing) return notMade(missing)
    // The definition may have changed while the model was thinking, or during the last call.
    const checked = await offer.check(offered.connection, signal)
    if (signal.aborted) return notMade('The user stopped the run before this call.')
    if (!checked) return notMade('The server did not list its tools again, so the host made no call.')
    const route = findRoute()
    if (route?.connection !== offered.connection)
      return notMade(`${name} has changed or gone, so the host made no call.`)
    const refusal = await refusalOf(call, route, signal)
    if (refusal) return notMade(refusal)
    enter({ is: 'calling', call })
    return around(() => send(route, signal))
  }

  async function takeTurn(signal: AbortSignal) {
    await offer.checkAll(signal)
    const { router } = offer
    const seen: Context = { system: router.system, tools: router.tools, messages: [...messages] }
    const onText = (text: string) => enter({ is: 'thinking', seen, text })
    onText('')
    const began = performance.now()
    const {
      usage,
      waitedMs = 0,
      ...turn
    } = await model.turn(seen, { signal, onText }).catch((error: unknown) => {
      update({ unfinishedMs: (transcript.unfinishedMs ?? 0) + performance.now() - began })
      throw error
    })
    messages.push({ role: 'assistant', ...turn })
    const calls = turn.calls.map((call) => ({ ...call, realName: router.realName(call.name) }))
    const step = { ...turn, calls, seen, usage, ms: performance.now() - began - waitedMs, answer: answerIn(calls) }
    add({ is: 'turn', ...step })
    return step
  }

  async function converse(signal: AbortSignal, needsValue: boolean): Promise<Ending> {
    let reminded = false
    for (let turns = 1; turns <= turnLimit; turns++) {
      await beforeStep(signal)
      signal.throwIfAborted()
      const turn = await takeTurn(signal)
      if (turn.answer) {
        messages.push({ role: 'tool', results: turn.calls.map((call) => ({ call, text: 'Noted.', isError: false })) })
        return { is: 'answered', text: turn.text, answer: turn.answer }
      }
      if (turn.calls.length === 0) {
        if (!needsValue || reminded || turns === turnLimit) return { is: 'answered', text: turn.text }
        reminded = true
        messages.push({ role: 'user', text: REMINDER })
        add({ is: 'reminder', text: REMINDER })
        continue
      }

      const results: ToolResult[] = []
      for (const [index, call] of turn.calls.entries()) {
        const outcome = await handle(call, index, signal)
        results.push({ call, text: outcome.text, isError: outcome.isError })
        add({ is: 'call', call, ...outcome })
      }
      messages.push({ role: 'tool', results })
    }
    signal.throwIfAborted()
    return { is: 'limit', turns: turnLimit }
  }

  return {
    /**
     * Each question continues the same conversation. Resolves with the transcript, even if the run fails or is stopped.
     * With `needsValue`, a model that replies in words only is asked once more for the answer as a value.
     */
    async ask(question: string, { needsValue = false } = {}): Promise<Transcript> {
      if (running) throw new Error('The last question is still being answered.')
      const { signal } = (running = new AbortController())
      messages.push({ role: 'user', text: question })
      add({ is: 'question', text: question })
      const ending = await converse(signal, needsValue).catch((error: unknown): Ending =>
        signal.aborted
          ? { is: 'stopped' }
          : {
              is: 'failed',
              message: messageOf(error),
              ...(error instanceof ConversationError && { modelWorks: true }),
            },
      )
      running = undefined
      enter(ending)
      return transcript
    },
    pause: pauseControl.pause,
    resume: pauseControl.resume,
    step: pauseControl.step,
    stop() {
      running?.abort()
      pauseControl.step()
    },
  }
}
