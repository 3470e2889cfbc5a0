import type { McpServer } from '@modelcontextprotocol/server'
import type { McpRequest, Reply } from '../host/request.ts'
import type { ClientHandlers } from '../host/clients.ts'
import type { Connection, McpRequestOptions } from '../host/connection.ts'
import type { Exchange, Revision } from '../host/exchange.ts'
import { messageOf } from '../host/failure.ts'
import type { Lab, Launch } from '../playground/playground.ts'
import type { Statement } from '../playground/watch-queries.ts'
import { expect, fail, show } from './expect.ts'
import type { Facts } from './facts.ts'
import { parseJson, readResult, type Json } from './result.ts'
import { message, type Message } from './message.ts'

/** A probe locks the database, so a handler that never answers has to time out. */
const TIMEOUT_MS = 8_000

/** The errors that JavaScript itself throws, and a guard's missing result. Any other may be meant as a refusal. */
const CRASH = /^(Type|Reference|Syntax|Range)Error\b|^A guard on \S+ returned/

/** Gives a way to start the learner's code that reports what its handlers throw. */
export type Launcher = (onProblem: (problem: { message: string }) => void) => Launch

export interface ProbeReply {
  /** False for a tool error and for a protocol error. `reply.is` tells them apart. */
  ok: boolean
  /** The text blocks, or the error's message. */
  text: string
  /** The structured content, or else the text as JSON. */
  data: Json
  /** The code given to `refuse`. */
  code?: string
  reply: Reply
  /** What was sent to Postgres while the call ran. */
  statements: Statement[]
}

export type ProbeContext = ReturnType<typeof createProbeContext>['context']
export type ProbeClient = Awaited<ReturnType<typeof clientOf>>

function readReply(reply: Reply): Omit<ProbeReply, 'statements'> {
  if (!('result' in reply)) return { ok: false, text: 'message' in reply ? reply.message : '', data: undefined, reply }
  const result: Json = reply.result
  return { ok: !result.isError, ...readResult(result), code: result._meta?.['mcp-playground/error']?.code, reply }
}

async function clientOf(connection: Connection, lab: Lab, thrown: string[], since: number) {
  const listing = await connection.list()
  let resent = 0

  async function ask(ask: McpRequest, options?: McpRequestOptions): Promise<ProbeReply> {
    const thrownBefore = thrown.length
    const { result: reply, statements } = await lab.recordStatements(() =>
      connection.request(ask, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) }),
    )
    const answered = message('answer-from', { name: ask.name })
    if (reply.is === 'cancelled') fail(answered, message('timed-out', { seconds: TIMEOUT_MS / 1000 }))
    // A crash must not count as a refusal.
    if (reply.is === 'failed') fail(answered, reply.message)
    const error = thrown.slice(thrownBefore).find((each) => CRASH.test(each))
    if (error) fail(answered, message('a-crash', { error }))
    return { ...readReply(reply), statements }
  }

  const tool = (name: string) =>
    listing.tools.find((each) => each.name === name) ??
    fail(message('has-tool', { name }), listing.tools.map((each) => each.name).join(', ') || message('no-tools'))

  /** Fails the task if the tool is not listed, but not if it refuses. */
  const call = (name: string, args: McpRequest['args'] = {}, options?: McpRequestOptions) =>
    ask({ kind: 'tool', name: tool(name).name, args }, options)

  return {
    listing,
    tool,
    call,
    /** Calls a tool whether or not it is listed. */
    callByName: (name: string) => ask({ kind: 'tool', name, args: {} }),
    /** A call that must succeed. */
    async succeed(name: string, args: McpRequest['args'] = {}, options?: McpRequestOptions) {
      const answer = await call(name, args, options)
      expect(
        answer.ok,
        message('call-succeeds', { name, args: show(args) }),
        message('an-error', { text: answer.text }),
      )
      return answer
    },
    /** A call that must end in an error, of either kind. */
    async refuse(name: string, args: McpRequest['args'] = {}) {
      const answer = await call(name, args)
      expect(
        !answer.ok,
        message('call-is-refused', { name, args: show(args) }),
        message('an-answer', { text: answer.text }),
      )
      return answer
    },
    read: (uri: string) => ask({ kind: 'resource', name: uri }),
    /** Reads as a host that caches would, so it may send nothing. An error fails the task with `expected`. */
    readCached: (uri: string, expected: Message): Promise<Json> =>
      connection
        .client!.readResource({ uri }, { timeout: TIMEOUT_MS })
        .catch((error) => fail(expected, messageOf(error))),
    /** Starts a call that is to be cancelled. However it ends, the task goes on. */
    start: (name: string, args: McpRequest['args'], signal: AbortSignal) =>
      connection.request({ kind: 'tool', name: tool(name).name, args }, { signal }),
    /** Sends an earlier request again, with these params changed and past the SDK's client. Gives its result, if any. */
    async resend({ request }: Exchange, changes: object = {}): Promise<Json> {
      const frame = parseJson(request.text)
      const text = JSON.stringify({ ...frame, id: `resent-${++resent}`, params: { ...frame.params, ...changes } })
      const { response } = await connection.sendRaw(text)
      return parseJson(response?.text ?? '')?.result
    },
    /** What has crossed this connection. */
    exchanges: () => lab.wire.all().filter((exchange) => exchange.connection === connection.info.connection),
    prompt: (name: string, args: Record<string, string> = {}) => ask({ kind: 'prompt', name, args }),
    /** The requests and notifications that the learner's clients have sent to a server since this connection began. */
    received: (server: string): Json[] =>
      lab.wire
        .all()
        .filter((each) => each.id > since && each.client === 'mine' && each.server === server)
        .filter(({ request }) => request.from === 'client')
        .map(({ request }) => parseJson(request.text)),
    /** What the server has logged on this connection. */
    logs: () => lab.logs.all().filter((entry) => entry.connection === connection.info.connection),
  }
}

interface ConnectOptions extends ClientHandlers {
  revision?: Revision
  /** Servers that `transportTo` leads to in place of the built-in ones of these names. */
  servers?: Record<string, () => McpServer>
}

/** `world` holds the snapshot's data. The probes of one Run share it, in order, and then it is thrown away. */
export function createProbeContext(world: Lab, launcher: Launcher, facts: Facts) {
  const opened: Connection[] = []
  const context = {
    facts,
    catalog: world.catalog,
    db: world.db,
    /** Queries the database directly, with the server's role. Sightings are visible only when a tenant is given. */
    sql: <Row = Json>(sql: string, params: unknown[] = [], tenant?: string) =>
      world.db.query<Row>(sql, params, { tenant }),
    /** Changes any table, as the superuser, for the rest of this Run. Each call costs a snapshot of the database. */
    change: (sql: string) => world.db.unguarded(`COMMIT; ${sql}`),
    /** Starts a new instance of the learner's server, and connects to it. Without a token, the caller is a guest. */
    async connect(token?: string, { revision, servers = {}, ...hooks }: ConnectOptions = {}) {
      const thrown: string[] = []
      const launch = launcher(({ message }) => thrown.push(message))
      const standIns = Object.fromEntries(Object.entries(servers).map(([name, open]) => [name, { open }]))
      const since = world.wire.totals.lastId
      try {
        const connection = await world.deploy().connect({ server: 'mine', launch, token, revision, standIns }, hooks)
        opened.push(connection)
        return await clientOf(connection, world, thrown, since)
      } catch (error) {
        return fail(message('server-lists'), error instanceof Error ? error.message : error)
      }
    },
  }
  return { context, disconnect: () => Promise.allSettled(opened.splice(0).map((connection) => connection.close())) }
}
