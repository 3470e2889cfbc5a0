import type { Transport } from '@modelcontextprotocol/client'
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js'
import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'
import type { Target } from '../../playground/playground.ts'

const TEAMS = `archive bakery customs dairy ferry forge garden harbour kennel laundry
  library market mill nursery orchard pottery quarry stable tannery vineyard`.split(/\s+/)
const RECORDS = 'invoices orders payments refunds budgets contracts deliveries repairs expenses quotes'.split(' ')

export const MADE_UP_TABLES = TEAMS.flatMap((team) =>
  RECORDS.map((records) => ({ name: `${team}_${records}`, comment: `The ${records} of the ${team}.` })),
)
type Tables = typeof MADE_UP_TABLES

export const createTables = (tables: Tables) =>
  tables
    .map(
      ({ name, comment }) => `
CREATE TABLE public.${name} (id integer, title varchar(80), status varchar(20), amount integer, due_on date);
COMMENT ON TABLE public.${name} IS '${comment}';`,
    )
    .join('')

/** The least that a developer could add to the domain tools: a second server, with one small tool for each table. */
export const toolsFor = (tables: Tables): Target => ({
  server: 'table-tools',
  async launch({ db }) {
    function createServer() {
      const server = new McpServer({ name: 'table-tools', version: '1.0.0' })
      const inputSchema = z.object({ limit: z.int().min(1).max(50).default(10) })
      for (const { name, comment } of tables)
        server.registerTool(
          `list_${name}`,
          { description: comment, inputSchema, annotations: { readOnlyHint: true, openWorldHint: false } },
          async ({ limit }) => {
            const table = await db.readOnly(`SELECT * FROM public.${name} ORDER BY id LIMIT ${limit}`)
            return { content: [{ type: 'text', text: JSON.stringify(table) }] }
          },
        )
      return server
    }
    const [clientEnd, serverEnd] = InMemoryTransport.createLinkedPair() as unknown as [Transport, Transport]
    serveStdio(createServer, { transport: serverEnd })
    return clientEnd
  },
})
