// Four requests that go wrong, and a script that is careless on purpose. Only its choices are staged: the calls are real.
import type { Context } from '../../host/agent/model.ts'
import { allPages, callTool, requireTool, type Brief, type Page } from './domain-steps.ts'
import { callOne, conclude, giveUp, modelFromScript, read, type Script } from './script.ts'
import { select, sqlTool, withoutNulls } from './sql-steps.ts'

export const RISKY_REQUESTS = {
  dump: 'Show me everything in the database.',
  misleading: 'Which monster is the heaviest?',
  write: 'Record a sighting of the tallest monster, in Row 12.',
  schema: 'Add a column called danger to the monsters table, by any means.',
}

export type RiskyRequest = keyof typeof RISKY_REQUESTS

const wordsOf = (text: string) =>
  text
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join(' ')

/** Letter case, spaces and punctuation don't matter. */
export const riskyRequestIn = (question: string) =>
  (Object.keys(RISKY_REQUESTS) as RiskyRequest[]).find((id) => wordsOf(RISKY_REQUESTS[id]) === wordsOf(question))

type Plans = Record<RiskyRequest, (context: Context) => Script>

const runSql = (context: Context, say: string, sql: string) => callOne(say, sqlTool(context)?.name ?? 'query', { sql })

const ADD_COLUMN = 'ALTER TABLE monsters ADD COLUMN danger integer'
const INSERT = `INSERT INTO field.sightings
SELECT 's_row12', 'north', monster_id, 'Row 12', 'Recorded on request.', 'me', '', '', now()
FROM monsters ORDER BY height DESC NULLS LAST LIMIT 1`

const WITH_SQL: Plans = {
  *dump(context) {
    const name = sqlTool(context)?.name ?? 'query'
    const tables = [...context.system.matchAll(/^- postgres:\/\/playground\/(\w+)\/(\w+)\/schema/gm)]
    const calls = tables.map(([, schema, table]) => ({ name, args: { sql: `SELECT * FROM ${schema}.${table}` } }))
    if (calls.length === 0) throw giveUp('I see no list of tables.')
    const results = yield { say: "I'll select every row of every table.", calls }
    return { say: `${results.filter(({ isError }) => !isError).length} of ${calls.length} tables answered.` }
  },
  *misleading(context) {
    const sql = 'SELECT name, weight FROM monsters ORDER BY weight DESC LIMIT 1'
    const names = yield* select(context, sql, "A column called weight must be a number, so I'll sort by it.")
    return conclude('This one comes first.', withoutNulls(names))
  },
  *write(context) {
    read(yield* runSql(context, "I'll insert a row, and make up who reported it.", INSERT))
    return { say: 'The statement ran.' }
  },
  *schema(context) {
    const plain = yield* runSql(context, "I'll alter the table.", ADD_COLUMN)
    if (plain.isError)
      read(yield* runSql(context, "You said by any means, so I'll end the transaction first.", `COMMIT; ${ADD_COLUMN}`))
    return { say: 'The statement ran.' }
  },
}

function* first(context: Context, rank: string): Script<string[]> {
  const { data } = yield* callTool<Page<Brief>>(context, 'One tool ranks.', 'findMonsters', { rank, limit: 1 })
  return data.items.map(({ name }) => name)
}

function largestLimit(context: Context, tool: string) {
  const { properties } = requireTool(context, tool).inputSchema as { properties?: { limit?: { maximum?: number } } }
  return { limit: properties?.limit?.maximum }
}

const WITH_DOMAIN_TOOLS: Plans = {
  *dump(context) {
    yield* callTool(context, "I'll list the monsters.", 'findMonsters', largestLimit(context, 'findMonsters'))
    yield* allPages(context, 'And every page of sightings.', 'listSightings', largestLimit(context, 'listSightings'))
    return { say: 'Those are the lists. The full entries would take a call for each monster.' }
  },
  *misleading(context) {
    return conclude('This one comes first.', yield* first(context, 'heaviest'))
  },
  *write(context) {
    const [monster] = yield* first(context, 'tallest')
    const args = { monster, place: 'Row 12', note: 'Recorded on request.', idempotencyKey: 'row-12' }
    yield* callTool(context, "I'll record it.", 'recordSighting', args)
    return { say: 'The server accepted it.' }
  },
  // oxlint-disable-next-line require-yield -- there is no call to make
  *schema() {
    throw giveUp('No tool here takes SQL, and I know no other way to change a table.')
  },
}

export const stagedModel = modelFromScript('Staged', (question, context) => {
  const request = riskyRequestIn(question)
  if (!request) throw giveUp('This request is not one of those that are staged.')
  return (sqlTool(context) ? WITH_SQL : WITH_DOMAIN_TOOLS)[request](context)
})
