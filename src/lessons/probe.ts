import type { McpRequest, Reply } from '../host/request.ts'
import type { ClientHandlers } from '../host/clients.ts'
import type { Connection } from '../host/connection.ts'
import type { Revision } from '../host/exchange.ts'
import type { Lab, Launch } from '../playground/playground.ts'
import { expect, fail, show } from './expect.ts'
import type { Facts } from './facts.ts'
import { readResult, type Json } from './result.ts'

/** Everyone else waits for the database while a probe runs, so a handler that never answers must not hold it. */
const PATIENCE_MS = 8_000

export interface Answer {
  /** False for a tool error and for a protocol error. `reply.is` tells them apart. */
  ok: boolean
  /** The text blocks, or the error's message. */
  text: string
  /** The structured content, or else the text as JSON. */
  data: Json
  /** The code given to `refuse`. */
  code?: string
  reply: Reply
}

export type ProbeLab = ReturnType<typeof createProbeLab>['lab']
export type ProbeClient = Awaited<ReturnType<typeof clientOf>>

function answerOf(reply: Reply): Answer {
  if (!('result' in reply)) return { ok: false, text: 'message' in reply ? reply.message : '', data: undefined, reply }
  const result: Json = reply.result
  return { ok: !result.isError, ...readResult(result), code: result._meta?.['mcp-playground/error']?.code, reply }
}

async function clientOf(connection: Connection, lab: Lab) {
  const listing = await connection.list()

  async function ask(ask: McpRequest) {
    const reply = await connection.request(ask, { signal: AbortSignal.timeout(PATIENCE_MS) })
    const answered = `an answer from ${ask.name}`
    if (reply.is === 'cancelled') fail(answered, `none within ${PATIENCE_MS / 1000} seconds`)
    // A server that crashed has not refused anything.
    if (reply.is === 'failed') fail(answered, reply.message)
    return answerOf(reply)
  }

  const tool = (name: string) =>
    listing.tools.find((each) => each.name === name) ??
    fail(`a tool called ${name}`, listing.tools.map((each) => each.name).join(', ') || 'no tools')

  /** Fails the task if the tool is not listed, but not if it refuses. */
  const call = (name: string, args: McpRequest['args'] = {}) => ask({ kind: 'tool', name: tool(name).name, args })

  return {
    listing,
    tool,
    call,
    /** A call that must succeed. */
    async succeed(name: string, args: McpRequest['args'] = {}) {
      const answer = await call(name, args)
      expect(answer.ok, `${name} to succeed when called with ${show(args)}`, `an error: ${answer.text}`)
      return answer
    },
    /** A call that must end in an error, of either kind. */
    async refuse(name: string, args: McpRequest['args'] = {}) {
      const answer = await call(name, args)
      expect(!answer.ok, `${name} to refuse ${show(args)}`, `an answer: ${answer.text}`)
      return answer
    },
    read: (uri: string) => ask({ kind: 'resource', name: uri }),
    prompt: (name: string, args: Record<string, string> = {}) => ask({ kind: 'prompt', name, args }),
    /** What the server has logged on this connection. */
    logs: () => lab.logs.all().filter((entry) => entry.connection === connection.info.connection),
  }
}

/** `world` holds the snapshot's data. The probes of one Run share it, in order, and then it is thrown away. */
export function createProbeLab(world: Lab, launch: Launch, facts: Facts) {
  const opened: Connection[] = []
  const lab = {
    facts,
    catalog: world.catalog,
    db: world.db,
    /** Independent SQL, as the server's role. Sightings show only with a tenant. */
    sql: <Row = Json>(sql: string, params: unknown[] = [], tenant?: string) =>
      world.db.query<Row>(sql, params, { tenant }),
    /** Starts the learner's file afresh. Without a token, as a guest. */
    async connect(token?: string, { revision, ...hooks }: ClientHandlers & { revision?: Revision } = {}) {
      try {
        const connection = await world.deploy().connect({ server: 'mine', launch, token, revision }, hooks)
        opened.push(connection)
        return await clientOf(connection, world)
      } catch (error) {
        return fail('a server that starts and lists what it offers', error instanceof Error ? error.message : error)
      }
    },
  }
  return { lab, close: () => Promise.allSettled(opened.map((connection) => connection.close())) }
}
