// The only list of servers. To add a built-in one, add an entry to BUILT_IN_SERVERS.
import type { Postgres } from '../db/engine.ts'
import type { Report } from './expeditions/server.ts'
import { logCalls } from './middleware/log-calls.ts'
import { mask } from './middleware/redact.ts'
import { createMonsterService } from './monsters/server.ts'
import type { Reach, Service } from './service.ts'
import { addGuards } from './trace.ts'

type Transport = 'memory' | 'http'

/** What a view may ask about any server. */
export interface ServerInfo {
  /** Its name in links, in traffic and on the command line. */
  id: string
  kind: 'built-in' | 'learner' | 'url'
  label: string
  blurb: string
  /** The first is the default. */
  transports: readonly [Transport, ...Transport[]]
  usesPostgres?: boolean
  /** It is sent the demo token of the caller that the visitor picked. */
  takesCaller?: boolean
  /** It is the naive variant of that server, and Explore shows it as a switch there. */
  variantOf?: string
  /** It is unsafe on purpose, so the command line refuses to serve it. */
  unsafe?: boolean
  /** It is there to be compared, so Explore and the command line leave it out. */
  compareOnly?: boolean
  /** It is a gateway, and these are the servers behind it. */
  behind?: string[]
}

export type ServiceOptions = Parameters<typeof createMonsterService>[0] & {
  db: Postgres
  /** Takes what `sendReport` sends. */
  deliver?: (report: Report) => void
}

interface BuiltInServer extends ServerInfo {
  /** Gives the function that starts the server. Use `import()` here to keep a server out of the first download. */
  load(): Promise<(options: ServiceOptions, reach: Reach) => Service>
}

/** Weather imports nothing of ours, so it gets its log here. */
async function loadWeather() {
  const { createWeatherServer } = await import('./weather/server.ts')
  return (): Service => ({
    open({ observe }) {
      const server = createWeatherServer()
      addGuards(server, { logCalls: logCalls(observe, mask) })
      return server
    },
  })
}

const BEHIND_GATEWAY = ['monsters', 'weather', 'expeditions']

const builtIn = { kind: 'built-in', transports: ['memory', 'http'] } as const

export const BUILT_IN_SERVERS: BuiltInServer[] = [
  {
    ...builtIn,
    id: 'monsters',
    label: 'Domain tools',
    blurb: 'A narrow, named tool for each task. The SQL stays inside the server.',
    usesPostgres: true,
    takesCaller: true,
    load: async () => createMonsterService,
  },
  {
    ...builtIn,
    id: 'sql',
    label: 'Generic SQL',
    blurb:
      "One tool that runs any read-only SQL. It knows no caller, so it reads all rows: every tenant's made-up sightings, secrets included.",
    usesPostgres: true,
    load: async () => (await import('./sql/server.ts')).createSqlService,
  },
  {
    ...builtIn,
    id: 'sql-naive',
    label: 'Naive SQL',
    blurb: 'Trusts a read-only transaction alone, as the archived reference server did. A leading COMMIT escapes it.',
    usesPostgres: true,
    variantOf: 'sql',
    unsafe: true,
    async load() {
      const { createSqlService } = await import('./sql/server.ts')
      return (options) => createSqlService({ ...options, naive: true })
    },
  },
  {
    ...builtIn,
    id: 'weather',
    label: 'Weather',
    blurb: 'One tool and no database. Its readings are made up.',
    load: loadWeather,
  },
  {
    ...builtIn,
    id: 'expeditions',
    label: 'Expeditions',
    blurb: 'Plans made-up trips, and sends reports to a pretend outbox.',
    load: async () => (await import('./expeditions/server.ts')).createExpeditionService,
  },
  {
    ...builtIn,
    id: 'gateway',
    label: 'Gateway',
    blurb: 'Three servers behind one, with one audit log.',
    usesPostgres: true,
    takesCaller: true,
    behind: BEHIND_GATEWAY,
    load: async () => (await import('./gateway/built-in.ts')).gatewayBefore(BEHIND_GATEWAY),
  },
  {
    ...builtIn,
    id: 'naive',
    label: 'Naive tools',
    blurb: 'A look-up for each table, which returns whole rows. Nothing searches, ranks or counts.',
    usesPostgres: true,
    compareOnly: true,
    load: async () => (await import('./naive/server.ts')).createNaiveService,
  },
  ...(['wiki', 'helpdesk'] as const).map((id) => ({
    ...builtIn,
    id,
    label: `Made-up ${id}`,
    blurb: 'Fifty tools and no data.',
    compareOnly: true,
    load: () => import('./made-up/server.ts').then((module) => () => module.createMadeUpService(id)),
  })),
]

/** The server that Explore and the design review show first. */
export const DEFAULT_SERVER = 'monsters'

export const MY_SERVER: ServerInfo = {
  id: 'mine',
  kind: 'learner',
  label: 'My server',
  blurb: 'The code that you last ran in Build, in a sandbox inside this tab.',
  transports: ['memory'],
  usesPostgres: true,
  takesCaller: true,
}

export const URL_SERVER: ServerInfo = {
  id: 'remote',
  kind: 'url',
  label: 'URL',
  blurb: 'Any MCP server that speaks Streamable HTTP, reached straight from this tab.',
  transports: ['http'],
}

/** In the order in which pickers show them. */
export const SERVERS: ServerInfo[] = [...BUILT_IN_SERVERS, MY_SERVER, URL_SERVER]

/** Any other id, such as an address or a name in an imported recording, stands for a server that runs elsewhere. */
export const serverInfo = (id: string): ServerInfo =>
  SERVERS.find((server) => server.id === id) ?? { ...URL_SERVER, id, label: id }

export const isBuiltIn = (id: string) => serverInfo(id).kind === 'built-in'

export const serverLabel = (id: string) => serverInfo(id).label

export const naiveVariantOf = (id: string) => SERVERS.find((server) => server.variantOf === id)

/** Whether switching to another demo caller is sure to matter. A learner's server may ignore the token. */
export const knowsDemoCallers = ({ kind, takesCaller }: ServerInfo) => kind === 'built-in' && takesCaller
