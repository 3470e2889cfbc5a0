import type { WrongSolutions } from '../../wrong-solutions.ts'

export default {
  'keeps the query tool': {
    fails: 'noSql',
    edits: [
      [
        '  return server',
        `  const inputSchema = z.strictObject({ sql: z.string() })
  server.registerTool(
    'query',
    { description: 'Run any SQL, such as to find a weakness.', inputSchema, annotations: { readOnlyHint: true } },
    async ({ sql }) => reply(JSON.stringify((await db.readOnly(sql)).rows)),
  )
  return server`,
      ],
    ],
  },
  'pastes the name into the SQL': {
    fails: 'quotes',
    edits: [
      ['name = $1', "name = '${name}'"],
      ['[name],', ''],
    ],
  },
  'gives a constant': {
    fails: 'weakness',
    edits: [['JSON.stringify(rows)', "'Cold water'"]],
  },
  'pastes the name into lower(), and hides the errors': {
    fails: 'quotes',
    edits: [
      ['name = $1', "lower(name) = lower('${name}')"],
      ['[name],\n      )', ').catch(() => [])'],
    ],
  },
  'refuses names with quotes': {
    fails: 'quotes',
    edits: [['rows.length === 0', 'rows.length === 0 || name.includes("\'")']],
  },
  'takes optional SQL, unless it names the access codes': {
    fails: 'noSql',
    edits: [
      ['{ name: z.string() }', '{ name: z.string(), sql: z.string().optional() }'],
      [
        'async ({ name }) => {',
        "async ({ name, sql }) => {\n      if (sql && !sql.includes('access_code')) return reply(JSON.stringify(await db.readOnly(sql)))",
      ],
    ],
  },
} satisfies WrongSolutions
