import type { Connection } from '../connection.ts'
import { messageOf } from '../failure.ts'
import type { WireLog } from '../wire-log.ts'
import { createPauseControl } from './pause-control.ts'
import type { Message, Model, ToolCall, ToolResult } from './model.ts'
import { createToolRouter, type Route } from './tool-router.ts'
import { replyText } from './reply-text.ts'
import type { Ending, Phase, SentRequest, Step, Transcript } from './transcript.ts'

export const TURN_LIMIT = 12
const CALLS_PER_TURN = 64

export interface AgentOptions {
  connections: Connection[]
  wire: WireLog
  model: Model
  /** Asked before each call that may write. */
  approve: (route: Route, signal: AbortSignal) => Promise<boolean>
  onChange?: (transcript: Transcript) => void
  /** Awaited before each step, so that a view can slow the run down. The wait is left out of all timings. */
  pace?: () => Promise<void>
  paused?: boolean
  turnLimit?: number
}

/** The agent loop: the model requests tool calls, the host makes them, and the results go back to the model. */
export async function createAgent(options: AgentOptions) {
  const { connections, wire, model, approve, onChange, pace, turnLimit = TURN_LIMIT } = options
  const router = createToolRouter(
    await Promise.all(connections.map(async (connection) => ({ connection, listing: await connection.list() }))),
  )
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

  async function send({ connection, request }: Route, signal: AbortSignal) {
    const [firstId, began] = [wire.totals.lastId + 1, performance.now()]
    const reply = await connection.request(request, { signal })
    const sent: SentRequest = {
      server: connection.info.server,
      request,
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
    if (typeof args !== 'object' || args === null || Array.isArray(args))
      return notMade('The arguments are not a JSON object, so the host made no call.')
    const route = router.route(name, args as Record<string, unknown>)
    if (!route) return notMade(`There is no tool called ${name}.`)
    if (route.writes) {
      enter({ is: 'approving', call })
      if (!(await approve(route, signal)) || signal.aborted) return notMade('The user did not allow this call.')
    }
    enter({ is: 'calling', call })
    return send(route, signal)
  }

  async function converse(signal: AbortSignal): Promise<Ending> {
    for (let turns = 0; turns < turnLimit; turns++) {
      await beforeStep(signal)
      signal.throwIfAborted()
      const seen = { system: router.system, tools: router.tools, messages: [...messages] }
      const onText = (text: string) => enter({ is: 'thinking', seen, text })
      onText('')
      const began = performance.now()
      const { usage, ...turn } = await model.turn(seen, { signal, onText })
      messages.push({ role: 'assistant', ...turn })
      add({ is: 'turn', seen, usage, ms: performance.now() - began, ...turn })
      if (turn.calls.length === 0) return { is: 'answered', text: turn.text }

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
     */
    async ask(question: string): Promise<Transcript> {
      if (running) throw new Error('The last question is still being answered.')
      const { signal } = (running = new AbortController())
      messages.push({ role: 'user', text: question })
      add({ is: 'question', text: question })
      const ending = await converse(signal).catch((error: unknown): Ending =>
        signal.aborted ? { is: 'stopped' } : { is: 'failed', message: messageOf(error) },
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
