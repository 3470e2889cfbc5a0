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
} satisfies WrongSolutions
