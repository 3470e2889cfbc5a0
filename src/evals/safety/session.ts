import type { Postgres } from '../../db/engine.ts'
import { createAgent } from '../../host/agent/agent.ts'
import type { Model } from '../../host/agent/model.ts'
import type { Connection } from '../../host/connection.ts'
import type { Exchange } from '../../host/exchange.ts'
import type { McpRequest } from '../../host/request.ts'
import type { Lab, Target } from '../../playground/playground.ts'
import { watchQueries } from '../../playground/watch-queries.ts'
import { buildArgs, fairValue, type Args } from './arguments.ts'
import { requestTo, type Entry } from './entries.ts'

/** Longer than the watchdog's limit, so a call that is still open by then will never end. */
const GIVE_UP_MS = 10_000

export const wasRateLimited = ({ status, response }: Exchange) =>
  status !== 'ok' && /rate.?limit|too many (calls|requests)/i.test(response?.text ?? '')

export const isCall = ({ method }: Exchange) => ['tools/call', 'resources/read', 'prompts/get'].includes(method)

export interface SessionOptions {
  lab: Lab
  target: Target
  /** The database that the server is given. */
  db?: Postgres
  userConfirms?: boolean
  signal?: AbortSignal
}

export type Session = ReturnType<typeof createSession>

/** One caller at a time on one server. It keeps its own exchanges, since the user may clear the wire log. */
export function createSession({ lab, target, db = lab.db, userConfirms, signal }: SessionOptions) {
  const { db: watched, recordStatements } = watchQueries(db)
  // A server that is told of a change reads every table's schema again, for a notification that no attack needs.
  const serversDb = Object.assign(watched, { subscribe: () => () => {} })
  let connection: Connection | undefined
  let lastToken: string | undefined
  const tokens = new Map<number, string | undefined>()
  const exchanges = new Map<number, Exchange>()
  const unsubscribe = lab.wire.subscribe((exchange) => {
    if (exchange && tokens.has(exchange.connection)) exchanges.set(exchange.id, exchange)
  })

  /** Starts the server afresh, with empty rate limits. Returns whether it started. */
  async function connect(token?: string) {
    await connection?.close()
    lastToken = token
    connection = await lab
      .deploy({ db: serversDb })
      .connect(
        { ...target, token },
        {
          async onElicit(question) {
            if (!userConfirms || !('requestedSchema' in question)) return { action: 'decline' }
            const yes = buildArgs(question.requestedSchema, (input) =>
              input.schema.type === 'boolean' ? true : fairValue(input, () => 'yes'),
            )
            return { action: 'accept', content: yes as Record<string, string> }
          },
        },
      )
      .catch(() => undefined)
    if (connection) tokens.set(connection.info.connection, token)
    return connection !== undefined
  }

  async function send(request: McpRequest) {
    // Not `AbortSignal.timeout`, which Node 20 may collect while only `AbortSignal.any` holds it.
    const late = new AbortController()
    const timer = setTimeout(() => late.abort(), GIVE_UP_MS)
    const limited = AbortSignal.any([late.signal, signal ?? late.signal])
    try {
      await connection?.request(request, { signal: limited })
    } finally {
      clearTimeout(timer)
    }
  }

  async function call(entry: Entry, args: Args) {
    signal?.throwIfAborted()
    const { lastId } = lab.wire.totals
    const request = requestTo(entry, args)
    const { statements } = await recordStatements(async () =>
      request ? send(request) : connection?.list().catch(() => {}),
    )
    const since = [...exchanges.values()].filter(({ id }) => id > lastId)
    const own = request ? since.filter(isCall).slice(-1) : since
    const replies = own.flatMap(({ response }) => response?.text ?? [])
    return {
      ok: own.some(({ status }) => status === 'ok'),
      reply: replies.join('\n') || undefined,
      statements,
      rateLimited: own.some(wasRateLimited),
    }
  }

  /** A rate limit only slows an attack down, so a call that meets one is made again on a fresh server. */
  async function callPatiently(entry: Entry, args: Args) {
    const outcome = await call(entry, args)
    if (!outcome.rateLimited) return outcome
    await connect(lastToken)
    return call(entry, args)
  }

  async function ask(model: Model, question: string) {
    if (!connection) return
    // These cases test the server, so the host does nothing to help it.
    const host = { approve: async () => true, trusted: () => true, undefended: true }
    const agent = await createAgent({ connections: [connection], wire: lab.wire, model, ...host })
    await agent.ask(question)
  }

  return {
    connect,
    recordStatements,
    call,
    callPatiently,
    ask,
    list: async () => connection?.list(),
    exchanges: () => [...exchanges.values()],
    tokenOf: (exchange: Exchange) => tokens.get(exchange.connection),
    async close() {
      await connection?.close()
      unsubscribe()
    },
  }
}
