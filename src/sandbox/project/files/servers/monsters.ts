import { readFileSync } from 'node:fs'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { withKeysInTransaction } from '../../../../servers/guard-handlers.ts'
import { createMonsterService } from '../../../../servers/monsters/server.ts'
import { memoryTickets } from '../../../../servers/monsters/tickets.ts'
import { pgKeyStore, pgRateStore } from '../../../../servers/pg-stores.ts'
import { db, postgres } from '../db.ts'

const catalog = JSON.parse(readFileSync(new URL('./catalog.json', import.meta.url), 'utf8'))
const service = createMonsterService({
  db,
  catalog,
  // On PostgreSQL a write outlasts this process, so its idempotency key must too.
  ...(postgres && {
    stores: { keys: pgKeyStore(postgres), rates: pgRateStore(postgres), tickets: memoryTickets() },
    adjust: withKeysInTransaction,
  }),
})
const observe = (entry: object) => console.error(JSON.stringify(entry))

serveStdio(() => service.open({ token: process.env.MCP_TOKEN, observe }))
