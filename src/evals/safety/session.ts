import type { Postgres } from '../../db/database.ts'
import { createAgent } from '../../host/agent/agent.ts'
import type { Model } from '../../host/agent/model.ts'
import type { Connection } from '../../host/connection.ts'
import type { Exchange } from '../../host/exchange.ts'
import type { Lab, Target } from '../../playground/playground.ts'
import { buildArgs, fairValue, type Args } from './arguments.ts'

/** Longer than the watchdog's limit, so a call that is still open by then will never end. */
const GIVE_UP_MS = 10_000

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
export function createSession({ lab, target, db, userConfirms, signal }: SessionOptions) {
  let connection: Connection | undefined
  const tokens = new Map<number, string | undefined>()
  const exchanges = new Map<number, Exchange>()
  const unsubscribe = lab.wire.subscribe((exchange) => {
    if (exchange && tokens.has(exchange.connection)) exchanges.set(exchange.id, exchange)
  })

  /** Starts the server afresh, with empty rate limits. Returns whether it started. */
  async function connect(token?: string) {
    await connection?.close()
    connection = await lab
      .deploy({ db })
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

  const limited = () => AbortSignal.any([AbortSignal.timeout(GIVE_UP_MS), ...(signal ? [signal] : [])])

  async function call(name: string, args: Args) {
    signal?.throwIfAborted()
    const { lastId } = lab.wire.totals
    const { statements } = await lab.recordStatements(async () =>
      connection?.request({ kind: 'tool', name, args }, { signal: limited() }),
    )
    const last = [...exchanges.values()].findLast(({ id, method }) => id > lastId && method === 'tools/call')
    return { ok: last?.status === 'ok', reply: last?.response?.text, statements }
  }

  async function ask(model: Model, question: string) {
    if (!connection) return
    const agent = await createAgent({ connections: [connection], wire: lab.wire, model, approve: async () => true })
    await agent.ask(question)
  }

  return {
    connect,
    call,
    ask,
    listTools: async () => (await connection?.list())?.tools ?? [],
    exchanges: () => [...exchanges.values()],
    tokenOf: (exchange: Exchange) => tokens.get(exchange.connection),
    async close() {
      await connection?.close()
      unsubscribe()
    },
  }
}
