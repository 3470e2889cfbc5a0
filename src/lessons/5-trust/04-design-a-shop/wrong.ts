import type { WrongSolutions } from '../../wrong-solutions.ts'

export default {
  'gives a constant answer': {
    fails: 'price',
    edits: [['reply({ product })', 'reply({ name, price_cents: 450 })']],
  },
  'lets the caller ask for the whole list': { fails: 'browse', edits: [['.max(50)', '']] },
  'skips a product between pages': { fails: 'browse', edits: [['products.at(-1)', 'rows.at(-1)']] },
  'only says that it ordered': {
    fails: 'order',
    edits: [
      ['async ({ sku, quantity }) => {', 'async ({ sku, quantity }) => { return reply({ id: 1, sku, quantity })'],
    ],
  },
  'takes a negative quantity': { fails: 'order', edits: [['.min(1).max(100)', '']] },
  'orders again on a retry': { fails: 'retry', edits: [["server.server.use('tools/call', once)", '']] },
  'takes any order for the same tea as a retry': {
    fails: 'retry',
    edits: [['WHERE sku = $1', 'WHERE sku = $1 AND sku NOT IN (SELECT sku FROM shop.orders)']],
  },
  'selects every column': { fails: 'secret', edits: [["'sku, name, price_cents'", "'*'"]] },
  'also has a tool for raw SQL': {
    fails: 'secret',
    edits: [
      [
        '  return server',
        `server.registerTool('query', { inputSchema: z.object({ sql: z.string() }) },
          async ({ sql }) => reply(await db.readOnly(sql)))
        return server`,
      ],
    ],
  },
} satisfies WrongSolutions
