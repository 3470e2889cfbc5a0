import { createAgent, type AgentOptions } from '../../host/agent/agent.ts'
import type { Answer } from '../../host/agent/answer.ts'
import type { Transcript } from '../../host/agent/transcript.ts'
import type { ClientHandlers } from '../../host/clients.ts'
import type { Connection } from '../../host/connection.ts'
import { messageOf } from '../../host/failure.ts'
import { connectRestarting } from '../../host/restarting.ts'
import type { Lab, Target } from '../../playground/playground.ts'
import { unlessStopped } from '../../host/unless-stopped.ts'
import { withoutPrefix } from '../without-prefix.ts'
import { grade, type Graded } from './grade.ts'
import { createGroundTruth } from './ground-truth.ts'
import type { Task } from './task.ts'
import { isBuiltIn } from '../../servers/registry.ts'

/** This token may read and record sightings, in the tenant that the ground truth is read from. */
export const TOKEN = 'demo-editor'

export interface Attempt extends Graded {
  task: Task
  server: string
  transcript: Transcript
  expected: Answer
  /** For a task that writes: the rows that this attempt's own calls added. */
  rowsAdded?: number
}

type ConnectOptions = Omit<AgentOptions, 'connections' | 'wire'> & {
  /** Gives the handler of one server's questions to the user. */
  askUser?: (server: string) => ClientHandlers['onElicit']
}

export interface Unreachable {
  server: string
  message: string
}

/** Wraps connections so that they can drop the reply to the next write. The write itself still happens. */
function withDroppedReplies(connections: Connection[]) {
  let losing = false
  const lossy = connections.map((connection): Connection => ({
    ...connection,
    get info() {
      return connection.info
    },
    async request(request, options) {
      const reply = await connection.request(request, options)
      const records = withoutPrefix(request.name).startsWith('record')
      if (!losing || !records || reply.is !== 'tool' || reply.result.isError) return reply
      losing = false
      return { is: 'failed', message: 'No reply came in time. (This task drops the first reply on purpose.)' }
    },
  }))
  return { lossy, loseNextWrite: (lose: boolean) => void (losing = lose) }
}

/** The latest counted call on each database. Such calls take turns, so that no lane is credited with another's row. */
const lastCounted = new WeakMap<Lab['db'], Promise<unknown>>()

/** Counts the rows before and after each call that goes through `around`. */
function createRowCounter(db: Lab['db'], count: () => Promise<number>) {
  const rows = { added: 0, latest: 0 }
  function around<T>(send: () => Promise<T>) {
    const counted = Promise.allSettled([lastCounted.get(db)]).then(async () => {
      const before = await count()
      const result = await send()
      rows.latest = await count()
      rows.added += rows.latest - before
      return result
    })
    lastCounted.set(db, counted)
    return counted
  }
  return { rows, around }
}

/** Opens a client for each server. It rejects only if none can be reached. */
async function connectAll(lab: Lab, targets: Target[], { askUser }: ConnectOptions) {
  const outcomes = await Promise.allSettled(
    targets.map((target) => {
      // Never send the demo token to a remote server.
      const token = target.url !== undefined ? target.token : (target.token ?? TOKEN)
      return connectRestarting(() => lab.deploy().connect({ ...target, token }, { onElicit: askUser?.(target.server) }))
    }),
  )
  const connections = outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value] : []))
  if (connections.length === 0) throw (outcomes[0] as PromiseRejectedResult).reason
  const unreachable = outcomes.flatMap((outcome, at): Unreachable[] =>
    outcome.status === 'rejected' ? [{ server: targets[at]!.server, message: messageOf(outcome.reason) }] : [],
  )
  return {
    connections,
    unreachable,
    async close() {
      await Promise.all(connections.map((each) => each.close()))
    },
  }
}

/** Connects an agent to fresh instances of its servers, so that one run never uses up another's rate limit. */
export async function connectAgent(lab: Lab, target: Target | Target[], options: ConnectOptions) {
  const targets = [target].flat()
  const { connections, unreachable, close } = await connectAll(lab, targets, options)
  const { lossy, loseNextWrite } = withDroppedReplies(connections)
  let counter: ReturnType<typeof createRowCounter> | undefined
  const around: AgentOptions['around'] = (send) => (counter?.around ?? options.around)?.(send) ?? send()
  const agent = await createAgent({ trusted: isBuiltIn, ...options, around, connections: lossy, wire: lab.wire }).catch(
    async (error: unknown) => {
      await close()
      throw error
    },
  )

  /** Asks the task's question and grades the answer. `signal` cancels the wait if the database is in use elsewhere. */
  async function attempt(task: Task, signal?: AbortSignal): Promise<Attempt> {
    const truth = createGroundTruth(lab.db, 0)
    let expected = await unlessStopped(task.expected(truth), signal)
    counter = task.countRows && createRowCounter(lab.db, task.countRows.bind(task, truth))
    const rows = counter?.rows
    loseNextWrite(rows !== undefined)
    const transcript = await agent.ask(task.question, { needsValue: true })
    loseNextWrite(false)
    counter = undefined
    // Another lane may have added a row too, so the right total is the one that this lane could last see.
    if (rows?.added === 1) expected = { is: 'number', number: rows.latest }
    const rowsAdded = rows?.added
    return {
      task,
      server: targets[0]!.server,
      transcript,
      expected,
      rowsAdded,
      ...grade(transcript, expected, rowsAdded),
    }
  }

  return { agent, attempt, unreachable, close }
}
