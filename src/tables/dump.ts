import type { DumpedTable, DumpStatement } from '../db/run-dump.ts'
import type { Source } from './source.ts'
import { splitDump } from './split-dump.ts'

export type RunDump = (statements: DumpStatement[]) => Promise<DumpedTable[]>

const ESCAPES: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' }
const unescape = (cell: string) =>
  cell === '\\N' ? null : cell.replace(/\\(.)/g, (_, character: string) => ESCAPES[character] ?? character)

/** A type's name goes into SQL, and a dump could have forged it. Any type that is not listed here becomes text. */
const KNOWN_TYPE =
  /^(text|character( varying)?|smallint|integer|bigint|numeric|real|double precision|boolean|date|time|timestamp|interval|uuid|jsonb?|bytea|inet|cidr)(\(\d+(,\d+)?\))?( with(out)? time zone)?(\[\])?$/
const typeToKeep = (type: string) =>
  KNOWN_TYPE.test(type)
    ? type.replace(/^timestamp with time zone/, 'timestamptz').replace(/ without time zone/, '')
    : 'text'

const createsTable = ({ sql }: DumpStatement) => /^create\s+(\w+\s+)?table\b/i.test(sql)

/** Runs the files as one dump, those that create tables first, so that a schema and its rows may come apart. */
export async function readDumps(files: { name: string; text: string }[], run: RunDump): Promise<Source[]> {
  const file = files.map(({ name }) => name).join(', ')
  const statements = files
    .map(({ name, text }) => splitDump(name, text))
    .sort((a, b) => Number(b.some(createsTable)) - Number(a.some(createsTable)))
    .flat()
  const tables = await run(statements).catch((cause: Error) => {
    throw files.some(({ name }) => cause.message.startsWith(`${name}, `))
      ? cause
      : new Error(`${file}: ${cause.message}`, { cause })
  })
  if (tables.length === 0) throw new Error(`${file} creates no table.`)
  const hasViews = statements.some(({ sql }) => /^create\s+(or\s+replace\s+|materialized\s+)?view\b/i.test(sql))

  return Promise.all(
    tables.map(async ({ rows, ...table }, index): Promise<Source> => {
      const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(await rows.arrayBuffer())
      return {
        file,
        name: table.name,
        headers: table.columns.map(({ name }) => name),
        notes: hasViews && index === 0 ? ['The dump’s views are left out.'] : [],
        likelyPoint: true,
        declared: { ...table, columns: table.columns.map((column) => ({ ...column, type: typeToKeep(column.type) })) },
        eachRow(visit) {
          for (const [at, line] of text.split('\n').slice(0, -1).entries())
            visit(line.split('\t').map(unescape), () => `row ${at + 1} of ${table.name}`)
        },
      }
    }),
  )
}
