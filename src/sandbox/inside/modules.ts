import * as sdk from '@modelcontextprotocol/server'
import * as zod from 'zod'
import type { Database } from '../../db/database.ts'
import * as guards from '../modules/guards.ts'
import { CodeError } from '../problem.ts'

export type Factory = sdk.McpServerFactory

interface Runtime {
  db: Database
  log: typeof guards.log
  serve: (factory: Factory, options?: object) => object
  warn: (text: string) => void
  /** Called with what a handler throws, before the SDK or a guard turns it into an answer. */
  onThrow: (error: unknown) => void
}

export const HOW_TO_SERVE = 'serveStdio(() => { const server = new McpServer(…); …; return server })'

/** Creates the `require` function that the learner's imports are compiled to. */
export function createRequire({ db, log, serve, warn, onThrow }: Runtime) {
  const withErrorReport =
    <Args extends unknown[], Result>(handler: (...args: Args) => Result) =>
    async (...args: Args): Promise<Awaited<Result>> => {
      try {
        return await handler(...args)
      } catch (error) {
        if (!(error instanceof sdk.ProtocolError)) onThrow(error)
        throw error
      }
    }

  class StdioServerTransport {
    start() {
      throw new CodeError(`Serve this server with ${HOW_TO_SERVE}.`)
    }
  }

  class McpServer extends sdk.McpServer {
    constructor(...args: ConstructorParameters<typeof sdk.McpServer>) {
      super(...args)
      for (const name of ['registerTool', 'registerResource', 'registerPrompt'] as const) {
        const register = (this[name] as (...args: unknown[]) => never).bind(this)
        this[name] = (...args: unknown[]) =>
          register(...args.map((arg) => (typeof arg === 'function' ? withErrorReport(arg as () => unknown) : arg)))
      }
    }

    override async connect(transport: sdk.Transport) {
      if (!(transport instanceof StdioServerTransport)) return super.connect(transport)
      warn(`Under Node, server.connect speaks only 2025-11-25. To speak both revisions, use ${HOW_TO_SERVE}.`)
      serve(() => this)
    }
  }

  const serveTools: typeof guards.serveTools = (server, options) =>
    guards.serveTools(server, {
      ...options,
      tools: options.tools.map((tool) => ({ ...tool, run: withErrorReport(tool.run.bind(tool)) })),
      guards: Object.fromEntries(Object.entries(options.guards).map(([name, guard]) => [name, withErrorReport(guard)])),
    })

  const modules = new Map<string, object>([
    ['@modelcontextprotocol/server', { ...sdk, McpServer }],
    ['@modelcontextprotocol/server/stdio', { serveStdio: serve, StdioServerTransport }],
    ['zod', { ...zod }],
    ['./db.ts', { db }],
    ['./guards.ts', { ...guards, log, serveTools }],
  ])

  return (name: string) => {
    const module = modules.get(name)
    if (module) return withCheckedExports(name, module)
    const allowed = [...modules.keys()].map((known) => `'${known}'`).join(', ')
    throw new CodeError(`Can't import '${name}'. ${importHint(name)}You can import ${allowed}.`)
  }
}

function importHint(name: string) {
  if (name.startsWith('@modelcontextprotocol/sdk')) return 'That is version 1 of the SDK, and this is version 2. '
  return name.startsWith('node:') ? "Node's own modules don't exist in a browser. " : ''
}

/** As with a real import, a name that the module lacks is an error, not `undefined`. */
const withCheckedExports = (name: string, module: object) =>
  new Proxy(Object.assign(module, { __esModule: true }), {
    get(target, key) {
      if (key in target || typeof key === 'symbol' || key === 'then') return Reflect.get(target, key) as unknown
      throw new CodeError(`'${name}' has no export called ${key}.`)
    },
  })
