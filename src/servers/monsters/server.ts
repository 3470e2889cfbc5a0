import { McpServer, type RegisteredTool } from '@modelcontextprotocol/server'
import type { Catalog } from '../../dataset/catalog.ts'
import type { Database } from '../../db/database.ts'
import { authenticate } from '../middleware/authenticate.ts'
import { authorize } from '../middleware/authorize.ts'
import { compactSchemas } from '../middleware/compact-schemas.ts'
import { hideErrors } from '../middleware/hide-errors.ts'
import { idempotent, memoryKeyStore, type KeyStore } from '../middleware/idempotent.ts'
import { logCalls } from '../middleware/log-calls.ts'
import { memoryRateStore, rateLimit, type RateStore } from '../middleware/rate-limit.ts'
import { mask, redact } from '../middleware/redact.ts'
import { scopedDb, scopeToTenant } from '../middleware/scope-to-tenant.ts'
import { validate } from '../middleware/validate.ts'
import { VERSION, type Service } from '../service.ts'
import { traced, addGuards, type Guards } from '../trace.ts'
import { verifyToken } from './accounts.ts'
import type { Context } from './context.ts'
import { createBestiary } from './bestiary.ts'
import { registerPrompts } from './prompts.ts'
import { registerResources } from './resources.ts'
import { memoryTickets, type Tickets } from './tickets.ts'
import { compareMonsters } from './tools/compare-monsters.ts'
import { countMonsters } from './tools/count-monsters.ts'
import { deleteSighting } from './tools/delete-sighting.ts'
import { findMonsters } from './tools/find-monsters.ts'
import { getMonsterByName } from './tools/get-monster-by-name.ts'
import { listMonstersByHabitat } from './tools/list-monsters-by-habitat.ts'
import { listMonstersByType } from './tools/list-monsters-by-type.ts'
import { listSightings } from './tools/list-sightings.ts'
import { recordSighting } from './tools/record-sighting.ts'
import { searchMonsters } from './tools/search-monsters.ts'

const TOOLS = {
  getMonsterByName,
  listMonstersByType,
  listMonstersByHabitat,
  searchMonsters,
  compareMonsters,
  findMonsters,
  countMonsters,
  listSightings,
  recordSighting,
  deleteSighting,
}
export const TOOL_ROLES = { listSightings: 'viewer', recordSighting: 'editor', deleteSighting: 'admin' }
const PER_MINUTE = { searchMonsters: 20, findMonsters: 30, compareMonsters: 20 }

interface Options {
  db: Database
  catalog: Catalog
  now?: () => number
  /** For several instances to share. Without them, this process keeps its own in memory. */
  stores?: { keys: KeyStore; rates: RateStore; tickets: Tickets }
  /** Lets an experiment add a guard or take one away, to see what it was good for. */
  adjust?: (guards: Guards, tools: Record<string, RegisteredTool>) => Guards
}

/** The domain server: a narrow, named tool for each thing that its users want. */
export function createMonsterService({ db, catalog, now, stores, adjust = (guards) => guards }: Options): Service {
  const bestiary = createBestiary(catalog)
  const context: Context = {
    bestiary,
    dbFor: (ctx) => traced(scopedDb<Database>(ctx) ?? db, ctx),
    tickets: stores?.tickets ?? memoryTickets(),
  }
  // These two guards keep state between calls, so all connections share them.
  const [rates, keys] = [memoryRateStore(), memoryKeyStore()]
  const shared = {
    rateLimit: rateLimit({ tools: PER_MINUTE, store: stores?.rates ?? rates, now }),
    idempotent: idempotent({ store: stores?.keys ?? keys }),
  }

  const forTenant = (tenant?: string): Database => ({
    query: (sql, params, options) => db.query(sql, params, { ...options, tenant }),
    write: (sql, params, options) => db.write(sql, params, { ...options, tenant }),
    readOnly: () => Promise.reject(new Error("A caller's own SQL can't be held to one tenant.")),
  })

  return {
    open({ token, observe }) {
      const fixed = { listChanged: false }
      const server = new McpServer(
        { name: 'monsters', title: 'Domain tools', version: VERSION },
        {
          instructions: `A bestiary (${catalog.about.title}) and field sightings.`,
          capabilities: { tools: fixed, resources: fixed, prompts: fixed },
        },
      )
      const tools = Object.fromEntries(
        Object.entries(TOOLS).map(([name, register]) => [name, register(server, context)]),
      )
      // The SDK gives a completion no `ctx`, so here the connection says whose turn in the queue a query takes.
      const ownDb: Database = {
        ...db,
        query: (sql, params) => db.query(sql, params, { client: server.server.transport?.sessionId ?? token }),
      }
      registerResources(server, bestiary, ownDb)
      registerPrompts(server, ownDb)

      // A call passes these from top to bottom, and its answer from bottom to top.
      const guards = {
        logCalls: logCalls(observe, mask),
        hideErrors: hideErrors(tools),
        authenticate: authenticate(verifyToken, token),
        rateLimit: shared.rateLimit,
        authorize: authorize(TOOL_ROLES),
        validate: validate(tools),
        scopeToTenant: scopeToTenant(forTenant),
        redact: redact({ noteIn: 'policy' }),
        idempotent: shared.idempotent,
      }
      addGuards(server, adjust(guards, tools))
      server.server.use('tools/list', compactSchemas)
      return server
    },
    verify: verifyToken,
    forget() {
      rates.clear()
      keys.clear()
    },
  }
}
