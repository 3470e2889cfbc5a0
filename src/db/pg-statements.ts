import type pg from 'pg'
import { DatabaseError, type Table } from './database.ts'
import { LimitedRows } from './limited-rows.ts'
import { valueTypes } from './value-types.ts'

// `pg`'s own `query` guesses each parameter's type, has conversions of its own, and fetches every row. Asking Postgres
// to describe the statement first gives the same values as PGlite, and has Postgres refuse a second statement.

const { serializers, parsers } = valueTypes()

/**
 * What a rollback would not undo, what changes the role or tenant, and whatever could hide those: a function that runs
 * SQL from a string, or a name written in escapes. PGlite revokes such functions, but this database is not ours.
 */
const UNSAFE =
  /\b(set_config|setseed|pg_(terminate|cancel)_backend|pg_(try_)?advisory_\w+|pg_logical_emit_message|query_to_xml\w*|ts_stat|ts_rewrite|dblink\w*|crosstab\d?|connectby|xpath_table)\b|\bu&"/i

/** Runs one statement from the server's own source. */
export async function runServerSql(client: pg.Client, sql: string, params: unknown[]) {
  const { fields = [], parameterTypes } = await describe(client, sql)
  const values = params.map((value, index) => serialize(value, parameterTypes[index] ?? 0))
  const { rows } = await exchange(client, (connection) => {
    connection.bind({ values }, true)
    connection.execute({}, true)
  })
  const parse = (text: string | null, type: number) => (text === null ? null : (parsers[type] ?? String)(text, type))
  return rows.map((row) =>
    Object.fromEntries(fields.map(({ name, dataTypeID }, index) => [name, parse(row[index] ?? null, dataTypeID)])),
  )
}

function serialize(value: unknown, type: number) {
  try {
    return value === null || value === undefined ? null : (serializers[type] ?? String)(value)
  } catch (error) {
    throw new DatabaseError('sql', String(error))
  }
}

// Large objects and EXPLAIN ANALYZE CREATE TABLE get past READ ONLY. A transaction has an id only once it has written.
const AFTERWARDS = `
  SELECT coalesce(json_agg(json_build_object('name', name, 'type', format_type(id, NULL))), '[]') AS columns,
    txid_current_if_assigned() IS NOT NULL AS wrote
  FROM unnest($1::text[], $2::oid[]) AS field(name, id)`

/** Runs one statement that a caller wrote, and stops fetching at the limits. */
export async function runCallerSql(client: pg.Client, sql: string): Promise<Table> {
  const [unsafe] = UNSAFE.exec(sql) ?? []
  if (unsafe) throw new DatabaseError('sql', `${unsafe} is not allowed on a shared database.`, { code: '42501' })
  const { fields } = await describe(client, sql)
  // A read-only transaction would allow DO, SET, LOCK, COPY, NOTIFY and REINDEX. None of them returns rows.
  if (!fields)
    throw new DatabaseError('sql', 'There is no statement that returns rows. Send a SELECT, EXPLAIN or SHOW.', {
      code: '42501',
    })

  const result = new LimitedRows(fields)
  await exchange(client, (connection) => connection.bind({}, true))
  for (let more = true; more && !result.truncated;) {
    const batch = await exchange(client, (connection) => connection.execute({ rows: `${result.batchSize}` }, true))
    for (const row of batch.rows) result.add(row)
    more = batch.suspended
  }
  const {
    rows: [after],
  } = await client.query<Pick<Table, 'columns'> & { wrote: boolean }>(AFTERWARDS, [
    fields.map(({ name }) => name),
    fields.map(({ dataTypeID }) => dataTypeID),
  ])
  if (after!.wrote)
    throw new DatabaseError('sql', 'The statement wrote in a read-only transaction, and was undone.', { code: '25006' })
  return { columns: after!.columns, rows: result.rows, truncated: result.truncated }
}

const describe = (client: pg.Client, text: string) =>
  exchange(client, (connection) => {
    connection.parse({ name: '', text, types: [] }, true)
    connection.describe({ type: 'S' }, true)
  })

interface Answer {
  parameterTypes: number[]
  /** Missing if the statement returns no rows. */
  fields?: pg.FieldDef[]
  rows: Table['rows']
  suspended: boolean
}

/** Sends protocol messages, and collects the answer. Within a transaction, the statement stays open for the next. */
function exchange(client: pg.Client, send: (connection: pg.Connection) => void) {
  const { connection } = client
  const answer: Answer = { parameterTypes: [], rows: [], suspended: false }
  const onParameters = ({ dataTypeIDs }: { dataTypeIDs: number[] }) => (answer.parameterTypes = dataTypeIDs)
  connection.on('parameterDescription', onParameters)
  return new Promise<Answer>((resolve, reject) => {
    client.query({
      submit() {
        connection.stream.cork()
        send(connection)
        connection.sync()
        connection.stream.uncork()
      },
      handleRowDescription: ({ fields }: Answer) => (answer.fields = fields),
      handleDataRow: ({ fields }: { fields: Table['rows'][number] }) => answer.rows.push(fields),
      handlePortalSuspended: () => (answer.suspended = true),
      handleCommandComplete() {},
      handleEmptyQuery() {},
      handleCopyData() {},
      handleCopyInResponse() {},
      handleError: reject,
      handleReadyForQuery: () => resolve(answer),
    })
  }).finally(() => connection.off('parameterDescription', onParameters))
}
