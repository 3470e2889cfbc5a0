import { McpServer } from '@modelcontextprotocol/server'
import type { Catalog } from '../../dataset/catalog.ts'
import type { Database } from '../../db/database.ts'
import { authenticate } from '../guards/authenticate.ts'
import { authorize } from '../guards/authorize.ts'
import { withHiddenErrors, hideErrors } from '../guards/hide-errors.ts'
import { idempotent } from '../guards/idempotent.ts'
import { logCalls } from '../guards/log-calls.ts'
import { rateLimit } from '../guards/rate-limit.ts'
import { redact } from '../guards/redact.ts'
import { scopeToTenant } from '../guards/scope-to-tenant.ts'
import { validate } from '../guards/validate.ts'
import { VERSION, type Service } from '../service.ts'
import { serveTools, type Toolbox } from '../toolkit/serve-tools.ts'
import { ACCOUNTS } from './accounts.ts'
import { createBestiary } from './bestiary.ts'
import { registerPrompts } from './prompts.ts'
import { registerResources } from './resources.ts'
import { compareMonsters } from './tools/compare-monsters.ts'
import { deleteSighting } from './tools/delete-sighting.ts'
import { getMonsterByName } from './tools/get-monster-by-name.ts'
import { listMonstersByHabitat } from './tools/list-monsters-by-habitat.ts'
import { listMonstersByType } from './tools/list-monsters-by-type.ts'
import { listSightings } from './tools/list-sightings.ts'
import { recordSighting } from './tools/record-sighting.ts'
import { searchMonsters } from './tools/search-monsters.ts'

const TOOLS = [
  getMonsterByName,
  listMonstersByType,
  listMonstersByHabitat,
  searchMonsters,
  compareMonsters,
  listSightings,
  recordSighting,
  deleteSighting,
]

interface Options {
  db: Database
  catalog: Catalog
  now?: () => number
  /** Lets an experiment swap a tool or take a guard away, to see what it was good for. */
  adjust?: (toolbox: Toolbox) => Toolbox
}

/** The domain server: a narrow, named tool for each thing that its users want. */
export function createMonsterService({ db, catalog, now, adjust = (toolbox) => toolbox }: Options) {
  const bestiary = createBestiary(catalog)
  const tools = TOOLS.map((tool) => tool(bestiary))
  // These two guards keep state between calls, so all connections share them.
  const remember = () => ({ rateLimit: rateLimit({ now }), idempotent: idempotent() })
  let memory = remember()

  const open: Service['open'] = ({ token, observe }) => {
    const server = new McpServer(
      { name: 'monsters', title: 'Domain tools', version: VERSION },
      {
        instructions: `A bestiary (${catalog.about.title}) and field sightings. Answers come as data, a summary and ready-made next calls.`,
        capabilities: { resources: { listChanged: false }, prompts: { listChanged: false } },
      },
    )
    // A call passes these from top to bottom, and its answer from bottom to top.
    const guards: Toolbox['guards'] = {
      logCalls: logCalls(observe),
      hideErrors,
      authenticate: authenticate(ACCOUNTS),
      rateLimit: (call, next) => memory.rateLimit(call, next),
      authorize,
      validate,
      scopeToTenant,
      redact,
      idempotent: (call, next) => memory.idempotent(call, next),
    }
    serveTools(server, { ...adjust({ tools, guards }), db, token })
    registerResources(server, bestiary, withHiddenErrors(db))
    registerPrompts(server, withHiddenErrors(db))
    return server
  }

  return {
    open,
    accepts: (token: string) => ACCOUNTS.has(token),
    /** Call after a database reset, or an idempotency key would replay the answer for a row that no longer exists. */
    forget: () => void (memory = remember()),
  }
}
