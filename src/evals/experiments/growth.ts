import { createAgent } from '../../host/agent/agent.ts'
import type { Transcript } from '../../host/agent/transcript.ts'
import type { Lab, Playground, Target } from '../../playground/playground.ts'
import { TOKEN } from '../golden/attempt.ts'
import { createGroundTruth } from '../golden/ground-truth.ts'
import { attemptWithFrames, TARGETS, type GoldenAttempt } from '../golden/run-golden.ts'
import type { Task } from '../golden/task.ts'
import { TASKS } from '../golden/tasks.ts'
import { score, type CountTokens } from '../score.ts'
import { conclude, giveUp, modelFromScript } from '../scripted/script.ts'
import { scriptedModel } from '../scripted/scripted-model.ts'
import { readSchemas, select, sqlTool } from '../scripted/sql-steps.ts'
import { correctAnswers } from './efficiency.ts'
import { createTables, MADE_UP_TABLES, toolsFor } from './made-up-tables.ts'
import { measure, onSide, type Growth, type Result, type Side } from './result.ts'

/** Each size costs a snapshot of Postgres, so there are few. */
const SIZES = [10, 100, 200]
const TASK = 'weak-against'
const NEW_TABLE = MADE_UP_TABLES.at(-1)!.name

const aboutNewTable = (total: number): Task => ({
  id: 'new-table',
  skill: 'no domain tool',
  question: `What is the total amount in ${NEW_TABLE}?`,
  expected: async () => ({ is: 'number', number: total }),
})

const newTableModel = modelFromScript('Scripted', function* (_question, context) {
  if (!sqlTool(context)) throw giveUp(`None of my tools is about ${NEW_TABLE}.`)
  const known = yield* readSchemas(context, NEW_TABLE)
  const [total] = yield* select(context, `SELECT sum(${known.column(NEW_TABLE, 'amount')}) FROM ${known.first}`)
  return conclude(`The total is ${total}.`, Number(total))
})

/** Asks a model that is connected to the domain server and to another one. */
async function askWithMoreTools(lab: Lab, more: Target, question: string) {
  const { connect } = lab.deploy()
  const connections = await Promise.all([connect({ server: 'monsters', token: TOKEN }), connect(more)])
  try {
    const agent = await createAgent({
      connections,
      wire: lab.wire,
      model: scriptedModel,
      approve: async () => false,
      trusted: () => true,
    })
    return await agent.ask(question)
  } finally {
    await Promise.all(connections.map((connection) => connection.close()))
  }
}

function costOf(transcript: Transcript, count: CountTokens) {
  const { phase } = transcript
  // Giving up is cheap, and must not be drawn as the price of an answer.
  if (phase.is !== 'answered' || phase.answer?.is === 'cant') throw new Error('A side gave no answer to the question.')
  const { tokens, cachedTokens = 0 } = score(transcript, count)
  return { uncached: tokens?.count ?? 0, cached: cachedTokens }
}

interface Options {
  seed: number
  signal?: AbortSignal
  onProgress?: (done: number, total: number) => void
}

/** Asks one golden question again and again while tables are added. Rejects if stopped. The tables are always removed. */
export const measureGrowth = (
  playground: Playground,
  count: CountTokens,
  { seed, signal, onProgress }: Options,
): Promise<Result> =>
  playground.withLease(async (lab) => {
    const task = await TASKS.find(({ id }) => id === TASK)?.draw(createGroundTruth(lab.db, seed))
    if (!task) throw new Error('The data has no subject for this question.')

    async function askBoth(task: Task, model = scriptedModel) {
      const attempts: GoldenAttempt[] = []
      for (const target of TARGETS)
        attempts.push(await attemptWithFrames(lab, task, target, { model, targets: TARGETS, seed, signal }))
      signal?.throwIfAborted()
      return attempts
    }

    const points: Growth['points'] = []
    const groups = []
    for (const [step, tables] of SIZES.entries()) {
      const added = MADE_UP_TABLES.slice(SIZES[step - 1], tables)
      const fill = added.some(({ name }) => name === NEW_TABLE)
        ? `INSERT INTO ${NEW_TABLE} (id, amount) SELECT id, 10 * id FROM generate_series(1, 5) id`
        : ''
      await lab.db.unguarded(`COMMIT; ${createTables(added)} ${fill}`)

      const attempts = await askBoth(task)
      const cost = (side: Side) => costOf(onSide(side, attempts)[0]!.transcript, count)
      const withTools = await askWithMoreTools(lab, toolsFor(MADE_UP_TABLES.slice(0, tables)), task.question)
      points.push({ tables, sql: cost('sql'), monsters: cost('monsters'), withTools: costOf(withTools, count) })
      groups.push({ title: `With ${tables} made-up tables`, attempts })
      onProgress?.(step + 1, SIZES.length)
    }

    const total = await lab.db.readOnly(`SELECT sum(amount) FROM ${NEW_TABLE}`)
    const newTable = await askBoth(aboutNewTable(Number(total.rows[0]?.[0])), newTableModel)
    const last = points.at(-1)!
    return {
      measures: [
        measure(`Tokens at ${last.tables} tables`, 'less', (side) => last[side].uncached),
        measure('With caching (est.)', 'less', (side) => last[side].cached),
        correctAnswers('Correct on a new table', newTable),
      ],
      growth: { question: task.question, points },
      breakdown: [],
      evidence: { is: 'attempts', groups: [...groups, { title: 'About a made-up table', attempts: newTable }] },
    }
  }, signal)
