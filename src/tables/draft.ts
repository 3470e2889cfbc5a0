import type { UserTable } from '../db/user-tables.ts'
import { DRAFT_MARK } from './draft-mark.ts'
import { distinctNames, ID_NAME } from './names.ts'

type Column = UserTable['columns'][number]

/** Every definition is sent to a model on every turn, so the draft stays small. */
const MOST = { tables: 8, filters: 3, enumCharacters: 240 }
/** Every tool has the first three arguments, and every object has the last. */
const TAKEN = ['limit', 'cursor', 'reason', 'constructor']

/** A cell as a string literal. Names need no such care, since they hold only letters, digits and underscores. */
const literal = (text: string) => (/^[\p{L}\p{N} _.-]*$/u.test(text) ? `'${text}'` : JSON.stringify(text))

/** Hosts take only ASCII in the names of tools and arguments. */
function pascalCase(name: string, otherwise: string) {
  const joined = name.replace(/(?:^|_+)(.?)/g, (_, letter: string) => letter.toUpperCase()).slice(0, 28)
  return /^\w+$/.test(joined) ? joined : otherwise
}
const singular = (name: string) => name.replace(/ies$/, 'y').replace(/(?<=ss|x|ch|sh)es$|(?<=\w[^isu])s$/, '')

/** JavaScript would round long numbers and shift dates, so all other types are read as text. */
const NATIVE: Record<string, string> = {
  text: 'z.string()',
  integer: 'z.int32()',
  smallint: 'z.int32()',
  boolean: 'z.boolean()',
}
const isText = ({ type }: Column) => /^(text|character varying[^[]*)$/.test(type)
const selected = (column: Column) => (NATIVE[column.type] || isText(column) ? column.name : `${column.name}::text`)
const outputField = ({ name, type, nullable }: Column) =>
  `${name}: ${NATIVE[type] ?? 'z.string()'}${nullable ? '.nullable()' : ''},`

const KEY_SCHEMAS: Record<string, string> = {
  ...NATIVE,
  text: 'z.string().trim().max(200)',
  bigint: String.raw`z.string().trim().max(20).regex(/^-?\d+$/)`,
  uuid: 'z.guid().max(36)',
}

function withArguments(columns: Column[]) {
  const names = columns.map(({ name }, at) => (/^\w+$/.test(name) ? name : `field_${at + 1}`))
  return distinctNames(names, TAKEN).map((argument, at) => ({ ...columns[at]!, argument }))
}

/** Columns whose few values repeat. One value alone is more likely a stray note than a category. */
function filtersOf({ columns, rows, key }: UserTable) {
  let room = MOST.enumCharacters
  return columns
    .filter(({ name, values }) => values && values.length > 1 && values.length < rows && key.join() !== name)
    .filter(({ values = [] }) => !/[\p{C}\u2028\u2029]/u.test(values.join()))
    .sort((a, b) => a.values!.length - b.values!.length)
    .filter(({ values = [] }) => (room -= values.join('", "').length) >= 0)
    .slice(0, MOST.filters)
}

function lookUpTool(table: UserTable, one: string, listName: string) {
  if (table.key.length === 0) return `// No column of ${table.name} looks like a key, so there is no look-up.`
  const key = withArguments(table.key.map((name) => table.columns.find((column) => column.name === name)!))
  const fields = key.map(
    ({ argument, name, type }) =>
      `${argument}: ${KEY_SCHEMAS[type] ?? KEY_SCHEMAS.text}.describe('The ${name} of the row, as ${listName} gives it.'),`,
  )
  const tests = key.map((column, at) => `${KEY_SCHEMAS[column.type] ? column.name : selected(column)} = $${at + 1}`)
  return `server.registerTool(
    'get${one}By${key.length === 1 ? pascalCase(key[0]!.name, 'Key') : 'Key'}',
    {
      description: 'Get exactly one row of ${table.name} when you know its ${table.key.join(' and ')}.',
      inputSchema: z.strictObject({
        ${fields.join('\n        ')}
        reason,
      }),
      outputSchema: Row,
      annotations,
    },
    async (args) => {
      const [row] = await db.query<Row>(\`\${SELECT} WHERE ${tests.join(' AND ')}\`, [${key.map(({ argument }) => `args.${argument}`).join(', ')}])
      return row ? reply(row) : notFound('${listName}')
    },
  )`
}

function listTool(table: UserTable, listName: string) {
  const filters = withArguments(filtersOf(table))
  // An enum of today's ids would refuse tomorrow's.
  const fields = filters.map(({ argument, name, values = [] }) =>
    ID_NAME.test(name)
      ? `${argument}: ${KEY_SCHEMAS.text}.optional().describe('Only rows with this ${name}.'),`
      : `${argument}: z.enum([${values.map(literal).join(', ')}]).optional(),`,
  )
  const tests = filters.map(({ name }, at) => `($${at + 3}::text IS NULL OR ${name} = $${at + 3})`)
  const order = (table.key.length > 0 ? table.key : ['ctid']).map((name) => `${table.name}.${name}`)
  const sql = [
    '${SELECT}',
    ...tests.map((test, at) => `${at === 0 ? 'WHERE' : '  AND'} ${test}`),
    `ORDER BY ${order.join(', ')} LIMIT $1 OFFSET $2`,
  ]
  const narrowed = filters.length > 0 ? ` Filter by ${filters.map(({ argument }) => argument).join(', ')}.` : ''
  return `server.registerTool(
    '${listName}',
    {
      description: 'Browse ${table.name}, a page at a time.${narrowed}',
      inputSchema: z.strictObject({
        ${[...fields, 'limit,', 'cursor,', 'reason,'].join('\n        ')}
      }),
      outputSchema: z.object({ rows: z.array(Row), nextCursor: z.string().optional() }),
      annotations,
      _meta: firstPage,
    },
    async (args) => {
      const offset = Number(args.cursor ?? 0)
      const rows = await db.query<Row>(
        \`${sql.join('\n         ')}\`,
        [${['args.limit + 1', 'offset', ...filters.map(({ argument }) => `args.${argument} ?? null`)].join(', ')}],
      )
      return page(rows, args.limit, offset)
    },
  )`
}

function toolsOf(table: UserTable, many: string, one: string) {
  const columns = table.columns
    .map(selected)
    .join(', ')
    .replace(/(.{60,}?,) /g, '$1\n    ')
  return `function add${many}Tools(server: McpServer) {
  const Row = z.object({
    ${table.columns.map(outputField).join('\n    ')}
  })
  type Row = z.infer<typeof Row>
  const SELECT = \`SELECT ${columns} FROM ${table.name}\`

  ${listTool(table, `list${many}`)}

  ${lookUpTool(table, one, `list${many}`)}
}`
}

/** Starting code for Build: for each table, a look-up by key and a paged list. */
export function draftServer(all: UserTable[]) {
  const tables = all.slice(0, MOST.tables)
  const many = distinctNames(tables.map(({ name }, at) => pascalCase(name, `Table${at + 1}`)))
  const one = distinctNames(many.map(singular))
  const leftOut = all.slice(MOST.tables).map(({ name }) => name)
  return `// ${DRAFT_MARK}. It holds their values, so links leave it out.
// This is only a start: reshape the tools around what people will ask.
${leftOut.length > 0 ? `// To keep the list of tools short, these have none: ${leftOut.join(', ')}.\n` : ''}\
import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'
import { db } from './db.ts'

const annotations = { readOnlyHint: true, openWorldHint: false }
const limit = z.int().min(1).max(50).default(10).describe('The most rows to return.')
const cursor = z.string().max(9).regex(/^\\d+$/).optional().describe('The nextCursor of the page before.')
const reason = z.string().max(200).optional().describe('Why you are calling.')
// npm test in the downloaded project calls each tool with its examples.
const firstPage = { 'mcp-playground/examples': [{ label: 'The first page', arguments: {} }] }

// Long numbers, decimals and dates are selected as text, so that JavaScript cannot round or shift them.
${tables.map((table, at) => toolsOf(table, many[at]!, one[at]!)).join('\n\n')}

/** A list asks for one row more than the limit. If that row comes, there is another page. */
function page(rows: object[], limit: number, offset: number) {
  const nextCursor = rows.length > limit ? String(offset + limit) : undefined
  return reply({ rows: rows.slice(0, limit), nextCursor })
}

function reply(data: Record<string, unknown>) {
  return { content: [{ type: 'text' as const, text: JSON.stringify(data) }], structuredContent: data }
}

/** A failure says what to try next. */
function notFound(listTool: string) {
  const text = \`not_found: No row has that key. Call \${listTool} to see which do.\`
  return { content: [{ type: 'text' as const, text }], isError: true }
}

serveStdio(() => {
  const server = new McpServer({ name: 'my-server', version: '1.0.0' })
  ${many.map((name) => `add${name}Tools(server)`).join('\n  ')}
  return server
})
`
}
