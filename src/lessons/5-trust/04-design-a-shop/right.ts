import type { RightSolutions } from '../../wrong-solutions.ts'
// oxlint-disable-next-line import/default -- Vite gives the file's text.
import solution from './solution.ts?raw'

/** A design that shares nothing with the solution. */
const serverWith = (tools: string): RightSolutions[string] => [
  [
    solution,
    `import { McpServer } from '@modelcontextprotocol/server'
    import { serveStdio } from '@modelcontextprotocol/server/stdio'
    import { z } from 'zod'
    import { db } from './db.ts'
    const say = (text) => ({ content: [{ type: 'text', text }] })
    serveStdio(() => {
      const server = new McpServer({ name: 'shop', version: '1' })
      const tool = (name, shape, run) => server.registerTool(name, { inputSchema: z.object(shape) }, run)
      ${tools}
      return server
    })`,
  ],
]

export default {
  'has one search in prose with page numbers, and orders by name with the key in the table': serverWith(`
    tool('buy', { ref: z.uuid(), tea: z.string(), tins: z.int().positive() }, async ({ ref, tea, tins }) => {
      const [row] = await db.write(
        'INSERT INTO shop.orders (sku, quantity, request_key) SELECT sku, $2, $3 FROM shop.products WHERE name = $1 ' +
        'ON CONFLICT (request_key) DO UPDATE SET request_key = $3 RETURNING id', [tea, tins, ref])
      if (!row) throw new Error('We have no such tea.')
      return say('Order ' + row.id + ' is on its way.')
    })
    tool('menu', { words: z.string(), page: z.int().min(1) }, async ({ words, page }) => {
      const rows = await db.query(
        'SELECT name, price_cents FROM shop.products WHERE strpos(name, $1) > 0 ORDER BY name LIMIT 30 OFFSET $2',
        [words, (page - 1) * 30])
      return say(rows.map((row) => row.name + ' costs $' + row.price_cents / 100).join('\\n'))
    })`),
  'needs two calls for a price, and has an opaque cursor and nested order lines': serverWith(`
    const data = (value) => ({ content: [], structuredContent: value })
    tool('catalog_search', { filter: z.object({ text: z.string() }).optional(), token: z.string().optional() },
      async ({ filter, token }) => {
        const { from } = token ? JSON.parse(atob(token)) : { from: 0 }
        const hits = await db.query(
          'SELECT sku AS code, name AS title FROM shop.products WHERE name ILIKE $1 ORDER BY sku DESC LIMIT 40 OFFSET $2',
          ['%' + (filter?.text ?? '') + '%', from])
        return data({ hits, paging: { more: btoa(JSON.stringify({ from: from + 40 })) } })
      })
    tool('quote', { codes: z.array(z.string()).max(10) }, async ({ codes }) =>
      data({ quotes: await db.query('SELECT price_cents FROM shop.products WHERE sku = ANY($1)', [codes]) }))
    const done = new Set()
    const line = z.object({ code: z.string(), units: z.int().min(1) })
    tool('checkout', { lines: z.array(line).min(1), nonce: z.string().min(16) }, async ({ lines, nonce }) => {
      if (!done.has(nonce))
        for (const { code, units } of lines)
          await db.write('INSERT INTO shop.orders (sku, quantity) VALUES ($1, $2)', [code, units])
      done.add(nonce)
      return data({ placed: true })
    })`),
  'pages by an offset, with a limit that it clamps': [
    ['z.int().min(1).max(50).default(20)', 'z.int().min(1).default(10).transform((asked) => Math.min(asked, 25))'],
    ["cursor: z.string().max(20).default('')", 'skip: z.int().min(0).default(0)'],
    ['{ limit, cursor }', '{ limit, skip }'],
    ['WHERE sku > $1 ORDER BY sku LIMIT $2', 'ORDER BY name OFFSET $1 LIMIT $2'],
    ['[cursor, limit + 1]', '[skip, limit]'],
    ['{ products, nextCursor }', 'products'],
  ],
} satisfies RightSolutions
