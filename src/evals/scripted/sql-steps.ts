import type { Context } from '../../host/agent/model.ts'
import { callOne, giveUp, similarNames, read, onlyMatch, type Script } from './script.ts'

interface Schema {
  schema: string
  name: string
  columns: { name: string }[]
}

export const quote = (text: string) => `'${text.replaceAll("'", "''")}'`
const identifier = (name: string) => (/^[a-z_][a-z\d_]*$/.test(name) ? name : `"${name.replaceAll('"', '""')}"`)

/** The tool that takes SQL, if the server has one. */
export const sqlTool = ({ tools }: Context) =>
  tools.find(({ inputSchema }) => Object.hasOwn(inputSchema.properties ?? {}, 'sql'))

export type KnownSchema = ReturnType<typeof indexSchemas>

/** Finds table and column names in the schemas that were read. A script supplies only a word to look for. */
function indexSchemas(schemas: Schema[]) {
  const find = <Item extends { name: string }>(items: Item[], word: string) => {
    const found = items.find(({ name }) => name === word) ?? items.find(({ name }) => name.includes(word))
    if (!found) throw giveUp(`Nothing in the schema looks like "${word}".`)
    return found
  }
  const qualified = ({ schema, name }: Schema) => `${identifier(schema)}.${identifier(name)}`
  const keysOf = ({ columns }: Schema) => columns.map(({ name }) => name).filter((name) => name.endsWith('_id'))

  return {
    column: (table: string, word: string) => identifier(find(find(schemas, table).columns, word).name),
    /** Every table that was read, each joined to the one before on the key that they share. */
    tables: schemas
      .map((table, index) => {
        const before = schemas[index - 1]
        if (!before) return qualified(table)
        const key = keysOf(table).find((name) => keysOf(before).includes(name))
        if (!key) throw giveUp(`I see no key that joins ${before.name} to ${table.name}.`)
        return `JOIN ${qualified(table)} USING (${identifier(key)})`
      })
      .join('\n'),
    first: schemas.slice(0, 1).map(qualified).join(),
  }
}

/** Reads, in one turn, the schemas of only those tables whose names look relevant. */
export function* readSchemas({ system }: Context, ...words: string[]): Script<KnownSchema> {
  const uris = system.match(/(?<=^- )\S+\/schema(?=:|$)/gm) ?? []
  const calls = words.map((word) => {
    const uri =
      uris.find((each) => each.endsWith(`/${word}/schema`)) ??
      uris.find((each) => each.split('/').at(-2)?.includes(word))
    if (!uri) throw giveUp(`No table looks like "${word}".`)
    return { name: 'read_resource', args: { uri } }
  })
  const results = yield { say: "I don't know the columns yet, so I'll read the schema first.", calls }
  return indexSchemas(
    results.map((result) => {
      const table = read<Omit<Schema, 'columns'> & { columns: object }>(result)
      return { ...table, columns: Object.keys(table.columns).map((name) => ({ name })) }
    }),
  )
}

/** The first column of the result. */
export function* select(context: Context, sql: string, say = 'Now I can write the query.'): Script<(string | null)[]> {
  const { rows, truncated } = read<{ rows: (string | null)[][]; truncated?: boolean }>(
    yield* callOne(say, sqlTool(context)?.name ?? 'query', { sql }),
  )
  if (truncated) throw giveUp('The result was cut short.')
  return rows.map(([first = null]) => first)
}

/** Runs a query about one monster. With no rows the name may be wrong, and only the list of names can tell. */
export function* selectAbout(
  context: Context,
  known: KnownSchema,
  name: string,
  sql: (nameMatches: string) => string,
): Script<string[]> {
  const column = known.column('monsters', 'name')
  const about = (meant: string) => sql(`lower(${column}) = ${quote(meant.toLowerCase())}`)
  let rows = yield* select(context, about(name))
  if (rows.length === 0) {
    const names = withoutNulls(
      yield* select(context, `SELECT ${column} FROM ${known.first}`, "No rows. I'll see which names exist."),
    )
    if (names.some((other) => other.toLowerCase() === name.toLowerCase())) return []
    const meant = onlyMatch(name, similarNames(name, names))
    rows = yield* select(context, about(meant), `${meant} must be the one.`)
  }
  if (rows.includes(null)) throw giveUp('The database holds no value for that.')
  return withoutNulls(rows)
}

export const withoutNulls = (cells: (string | null)[]) => cells.filter((cell) => cell !== null)
