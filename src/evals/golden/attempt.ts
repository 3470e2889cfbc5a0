import { createAgent, type AgentOptions } from '../../host/agent/agent.ts'
import type { Transcript } from '../../host/agent/transcript.ts'
import type { ClientHandlers } from '../../host/clients.ts'
import type { Connection } from '../../host/connection.ts'
import type { Lab, Target } from '../../playground/playground.ts'
import { unlessStopped } from '../../playground/unless-stopped.ts'
import { grade, type Expected, type Grade } from './grade.ts'
import { createGroundTruth } from './ground-truth.ts'
import type { Task } from './task.ts'

/** This token may read and record sightings, in the tenant that the ground truth is read from. */
const TOKEN = 'demo-editor'

export interface Attempt {
  task: Task
  server: string
  transcript: Transcript
  expected: Expected
  grade: Grade
  /** Explains the grade, as when the answer's text is right but the wrong number of rows was written. */
  note?: string
}

type ConnectOptions = Omit<AgentOptions, 'connections' | 'wire'> & Pick<ClientHandlers, 'onElicit'>

/** Wraps a connection so that it can drop the reply to the next write. The write itself still happens. */
function withDroppedReplies(connection: Connection) {
  let losing = false
  const lossy: Connection = {
    ...connection,
    async request(request, options) {
      const reply = await connection.request(request, options)
      if (!losing || reply.is !== 'tool' || reply.result.isError || !request.name.startsWith('record')) return reply
      losing = false
      return { is: 'failed', message: 'No reply came in time. (This task drops the first reply on purpose.)' }
    },
  }
  return { lossy, loseNextWrite: (lose: boolean) => void (losing = lose) }
}

/** Connects an agent to a fresh instance of the server, so that one run never uses up another's rate limit. */
export async function connectAgent(lab: Lab, target: Target, options: ConnectOptions) {
  // Never send the demo token to a remote server.
  const token = target.url !== undefined ? target.token : (target.token ?? TOKEN)
  const connection = await lab.deploy().connect({ ...target, token }, { onElicit: options.onElicit })
  const { lossy, loseNextWrite } = withDroppedReplies(connection)
  const agent = await createAgent({ ...options, connections: [lossy], wire: lab.wire }).catch(
    async (error: unknown) => {
      await connection.close()
      throw error
    },
  )

  /** Asks the task's question and grades the answer. `signal` cancels the wait if the database is in use elsewhere. */
  async function attempt(task: Task, signal?: AbortSignal): Promise<Attempt> {
    const truth = createGroundTruth(lab.db, 0)
    const [expected, before = 0] = await unlessStopped(
      Promise.all([task.expected(truth), task.countRows?.(truth)]),
      signal,
    )
    loseNextWrite(task.countRows !== undefined)
    const transcript = await agent.ask(task.question)
    loseNextWrite(false)
    const result = { task, server: target.server, transcript, expected, grade: grade(transcript.phase, expected) }
    if (!task.countRows || result.grade !== 'correct') return result
    const added = (await task.countRows(truth)) - before
    return added === 1 ? result : { ...result, grade: 'wrong', note: `${added} rows were added, not 1.` }
  }

  return { agent, attempt, close: () => connection.close() }
}
