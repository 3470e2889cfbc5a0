import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'
import { db } from './db.ts'
import { idempotent, refuse } from './guards.ts'

const COLUMNS = 'sku, name, price_cents'
const once = idempotent()

const reply = (data: object) => ({
  content: [{ type: 'text' as const, text: JSON.stringify(data) }],
})

serveStdio(() => {
  const server = new McpServer({ name: 'tea-shop', version: '1.0.0' })
  server.server.use('tools/call', once)

  server.registerTool(
    'getProductByName',
    {
      description: 'Get the sku and the price of one product.',
      inputSchema: z.strictObject({ name: z.string().max(80) }),
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    async ({ name }) => {
      const [product] = await db.query(`SELECT ${COLUMNS} FROM shop.products WHERE lower(name) = lower($1)`, [name])
      if (!product) return refuse('not_found', 'Try listProducts for names.')
      return reply({ product })
    },
  )

  server.registerTool(
    'listProducts',
    {
      description: 'List products. For more, pass nextCursor as cursor.',
      inputSchema: z.strictObject({
        limit: z.int().min(1).max(50).default(20),
        cursor: z.string().max(20).default(''),
      }),
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    async ({ limit, cursor }) => {
      const rows = await db.query<{ sku: string }>(
        `SELECT ${COLUMNS} FROM shop.products
         WHERE sku > $1 ORDER BY sku LIMIT $2`,
        [cursor, limit + 1],
      )
      const products = rows.slice(0, limit)
      const nextCursor = rows.length > limit ? products.at(-1)?.sku : null
      return reply({ products, nextCursor })
    },
  )

  server.registerTool(
    'placeOrder',
    {
      description: 'Order a product. To retry, send the same idempotencyKey.',
      inputSchema: z.strictObject({
        sku: z.string().max(20),
        quantity: z.int().min(1).max(100),
        idempotencyKey: z.string().max(64),
      }),
      annotations: { readOnlyHint: false, destructiveHint: false },
    },
    async ({ sku, quantity }) => {
      const [order] = await db.write(
        `INSERT INTO shop.orders (sku, quantity)
         SELECT sku, $2 FROM shop.products WHERE sku = $1
         RETURNING id, sku, quantity`,
        [sku, quantity],
      )
      if (!order) return refuse('not_found', 'Try listProducts for skus.')
      return reply({ order })
    },
  )
  return server
})
