import { createAgent, type AgentOptions } from '../../host/agent/agent.ts'
import type { Transcript } from '../../host/agent/transcript.ts'
import type { Hooks } from '../../host/clients.ts'
import type { Connection } from '../../host/connection.ts'
import type { Lab, Target } from '../../playground/playground.ts'
import { unlessStopped } from '../../playground/unless-stopped.ts'
import { grade, type Expected, type Grade } from './grade.ts'
import { createOracle } from './oracle.ts'
import type { Task } from './task.ts'

/** May read and record, in the oracle's tenant. */
const TOKEN = 'demo-editor'

export interface Attempt {
  task: Task
  server: string
  transcript: Transcript
  expected: Expected
  grade: Grade
  /** Why an answer that reads right is still wrong. */
  note?: string
}

type SeatOptions = Omit<AgentOptions, 'connections' | 'wire'> & Pick<Hooks, 'onElicit'>

/** On demand, a write really happens but its reply never reaches the model. */
function unreliable(connection: Connection) {
  let losing = false
  const lossy: Connection = {
    ...connection,
    async ask(ask, options) {
      const reply = await connection.ask(ask, options)
      if (!losing || reply.is !== 'tool' || reply.result.isError || !ask.name.startsWith('record')) return reply
      losing = false
      return { is: 'failed', message: 'No reply came in time. (This task drops the first reply on purpose.)' }
    },
  }
  return { lossy, loseNextWrite: (lose: boolean) => void (losing = lose) }
}

/** Seats a model at servers of its own, so that one run never uses up another's rate limit. */
export async function seat(lab: Lab, target: Target, options: SeatOptions) {
  // A demo token is for the servers in this page alone.
  const token = target.server === 'remote' ? target.token : (target.token ?? TOKEN)
  const connection = await lab.deploy().connect({ ...target, token }, { onElicit: options.onElicit })
  const { lossy, loseNextWrite } = unreliable(connection)
  const agent = await createAgent({ ...options, connections: [lossy], wire: lab.wire }).catch(
    async (error: unknown) => {
      await connection.close()
      throw error
    },
  )

  /** Asks the task's question, and grades the answer. `signal` ends the wait for a database that is lent. */
  async function attempt(task: Task, signal?: AbortSignal): Promise<Attempt> {
    const oracle = createOracle(lab.db, 0)
    const [expected, before = 0] = await unlessStopped(
      Promise.all([task.expected(oracle), task.written?.(oracle)]),
      signal,
    )
    loseNextWrite(task.written !== undefined)
    const transcript = await agent.ask(task.question)
    loseNextWrite(false)
    const result = { task, server: target.server, transcript, expected, grade: grade(transcript.phase, expected) }
    if (!task.written || result.grade !== 'correct') return result
    const added = (await task.written(oracle)) - before
    return added === 1 ? result : { ...result, grade: 'wrong', note: `${added} rows were added, not 1.` }
  }

  return { agent, attempt, close: () => connection.close() }
}
