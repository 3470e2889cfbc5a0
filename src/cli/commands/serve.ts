import { parseArgs } from 'node:util'
import { catalog } from 'virtual:data'
import type { Postgres } from '../../db/engine.ts'
import { readToken } from '../../playground/token.ts'
import type { Observe } from '../../servers/middleware/log-calls.ts'
import { ACCOUNTS } from '../../servers/monsters/accounts.ts'
import { BUILT_IN_SERVERS, type ServiceOptions } from '../../servers/registry.ts'
import type { Service } from '../../servers/service.ts'
import { serveInMemory } from '../../servers/transports/memory.ts'
import { SIZE_LIMIT_MB } from '../../tables/files.ts'
import { interrupted, UsageError, type Command } from '../command.ts'
import { log } from '../log.ts'
import { readOrigin } from '../origins.ts'
import { readPort } from '../port.ts'
import { startBundledPostgres } from '../postgres.ts'
import { serveOnStdio } from '../stdio.ts'

const NAMES = BUILT_IN_SERVERS.filter(({ unsafe, compareOnly }) => !unsafe && !compareOnly).map(({ id }) => id)
const TOKENS = [...ACCOUNTS.keys()].join(', ')

export default {
  usage: `mcp-playground serve <${NAMES.join('|')}> [--http <port>] [--allow-origin <origin>]...
  Runs an MCP server on stdio, in both revisions. Logs go to stderr as JSON Lines.
  --postgres               Runs monsters, gateway or sql on the PostgreSQL database in DATABASE_URL
  --http <port>            Serves http://127.0.0.1:<port>/mcp instead; 0 for any free port
  --allow-origin <origin>  Lets pages of this origin call it, as well as local ones
  --data <file or folder>  With sql: serves your CSV, TSV or SQL dump in place of the bestiary, up to ${SIZE_LIMIT_MB} MB
  --dates <dmy|mdy>        How --data reads an ambiguous date, such as 01/02/2024
  --decimal <point|comma>  How --data reads an ambiguous number, such as 1,234
  MCP_TOKEN                The caller on stdio, or a guest if empty. Over HTTP, send a bearer token
                           (${TOKENS})`,

  async run(args) {
    const { entry, port, origins, postgres, own } = readOptions(args)
    const server = entry.id
    let db: Postgres | undefined = own && (await (await import('../data.ts')).startWithData(own))
    const stopped = interrupted()
    const observe = logOf(server, entry.behind ? 'audit' : 'call')
    const shared = postgres ? await (await import('../pg-services.ts')).openOnPostgres(server) : undefined
    try {
      const options: ServiceOptions = {
        catalog: own ? { ...catalog, tables: [], monsters: [] } : catalog,
        // Postgres starts only for a server that asks for it.
        get db() {
          return (db ??= startBundledPostgres())
        },
        deliver: (report) => log('outbox', report),
      }
      const service = await start(server, options, shared?.service)
      db?.subscribe(() => db?.state.status.is === 'failed' && log('error', { message: db.state.status.advice }))
      const running =
        port === undefined
          ? serveOnStdio(service, { token: await tokenFor(service), observe })
          : await (await import('../http.ts')).serveOnPort(service, observe, { port, origins })
      const dataset = shared ? shared.about : db && !own ? catalog.about : undefined
      log('ready', { server, address: running.address, dataset })
      await Promise.race('ended' in running ? [stopped, running.ended] : [stopped]).finally(running.close)
    } finally {
      await (shared?.db ?? db)?.close()
    }
  },
} satisfies Command

const logOf =
  (server: string, event: 'call' | 'audit' = 'call'): Observe =>
  (call) =>
    log(event, { server, ...call })

/** Starts a server, after those behind it. `onPostgres` takes the place of the one that would use the embedded database. */
async function start(server: string, options: ServiceOptions, onPostgres?: Service): Promise<Service> {
  const entry = BUILT_IN_SERVERS.find(({ id }) => id === server)!
  if (onPostgres && entry.usesPostgres && !entry.behind) return onPostgres
  const behind = new Map<string, Service>()
  for (const id of entry.behind ?? []) behind.set(id, await start(id, options, onPostgres))
  const create = await entry.load()
  return create(options, async (id, token) => serveInMemory(behind.get(id)!, { token, observe: logOf(id) }))
}

function readOptions(args: string[]) {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      http: { type: 'string' },
      'allow-origin': { type: 'string', multiple: true },
      postgres: { type: 'boolean' },
      data: { type: 'string', multiple: true },
      dates: { type: 'string' },
      decimal: { type: 'string' },
    },
  })
  const choices = `Choose from: ${NAMES.join(', ')}.`
  if (positionals.length !== 1) throw new UsageError(`serve takes the name of one server. ${choices}`)
  const server = positionals.join().trim().toLowerCase()
  const entry = BUILT_IN_SERVERS.find(({ id, compareOnly }) => id === server && !compareOnly)
  if (entry?.unsafe) throw new UsageError(`${server} is unsafe on purpose, and runs only in the page. ${choices}`)
  if (!entry) throw new UsageError(`There is no server "${server}". ${choices}`)

  const port = values.http === undefined ? undefined : readPort('--http', values.http)
  const origins = (values['allow-origin'] ?? []).map(readOrigin)
  if (port === undefined && origins.length > 0) throw new UsageError('--allow-origin needs --http.')
  const { postgres, data, dates, decimal } = values
  if (postgres && !entry.usesPostgres) throw new UsageError(`${server} uses no database, so it takes no --postgres.`)
  if (data && server !== 'sql') throw new UsageError('--data works only with serve sql.')
  if (data && postgres) throw new UsageError('--data runs on the embedded database, so it takes no --postgres.')
  if (!data && (dates ?? decimal) !== undefined) throw new UsageError('--dates and --decimal need --data.')
  return { entry, port, origins, postgres, own: data && { data, dates, decimal } }
}

/**
 * Checks MCP_TOKEN at the start, when a mistake is easiest to notice. The error omits the token, which may be a secret.
 */
async function tokenFor({ verify }: Service) {
  if (!verify) return undefined
  const advice = `MCP_TOKEN is not valid. Use one of ${TOKENS}, or leave it empty for a guest.`
  let token
  try {
    token = readToken(process.env.MCP_TOKEN)
  } catch (cause) {
    throw new UsageError(advice, { cause })
  }
  if (token !== undefined && !(await verify(token))) throw new UsageError(advice)
  return token
}
