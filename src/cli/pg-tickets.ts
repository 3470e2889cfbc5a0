// Signed tickets, so that one instance can ask the user a question and another can take the answer.
import { createRequestStateCodec } from '@modelcontextprotocol/server'
import type { Database } from '../db/database.ts'
import type { Tickets } from '../servers/monsters/tickets.ts'

/** Row-level security keeps the key from a tool's SQL and from a caller's. */
const OWN = { tenant: '(tickets)' }

/** The key's part of a migration, after `guardTables`. `role` is the server's. */
export const ticketKeyTable = (role: string) => `
CREATE TABLE mcp_guards.ticket_key AS SELECT gen_random_uuid()::text || gen_random_uuid()::text AS key;
GRANT SELECT ON mcp_guards.ticket_key TO ${role};
ALTER TABLE mcp_guards.ticket_key ENABLE ROW LEVEL SECURITY;
CREATE POLICY tickets_only ON mcp_guards.ticket_key TO ${role} USING (current_setting('app.tenant', true) = '${OWN.tenant}');
`

export async function pgTickets(db: Database): Promise<Tickets> {
  const [row] = await db.query<{ key: string }>('SELECT key FROM mcp_guards.ticket_key', [], OWN)
  const codec = createRequestStateCodec<string>({ key: row!.key })
  return {
    issue: (about) => codec.mint(about),
    redeem: (ticket, ctx) => codec.verify(ticket, ctx).catch(() => undefined),
  }
}
