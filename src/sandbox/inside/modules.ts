import * as sdk from '@modelcontextprotocol/server'
import * as cfWorker from '@modelcontextprotocol/server/validators/cf-worker'
import * as jose from 'jose'
import * as zod from 'zod'
import type { Database } from '../../db/database.ts'
import { ALIASES, whyNotImportable, type Importable } from '../importable.ts'
import * as guards from '../modules/guards.ts'
import type { transportTo } from '../modules/servers.ts'
import { CodeError, lineOf, WrongResult } from '../problem.ts'
import { explainWrongResult, type HandlerKind } from './wrong-result.ts'

export type Factory = sdk.McpServerFactory
type Handler = (...args: unknown[]) => unknown

interface Runtime {
  db: Database
  log: typeof guards.log
  /** The exports of the SDK's client. Empty unless the code imports it. */
  client: object
  transportTo: typeof transportTo
  serve: (factory: Factory, options?: object) => { close(): Promise<void> }
  warn: (text: string) => void
  /** Called with what a handler throws or gets wrong, before the SDK or a guard turns it into an answer. */
  onThrow: (error: unknown) => void
}

export const HOW_TO_SERVE = 'serveStdio(() => { const server = new McpServer(…); …; return server })'

const KINDS = { registerTool: 'tool', registerResource: 'resource', registerPrompt: 'prompt' } as const
const KINDS_BY_METHOD: Record<string, HandlerKind | undefined> = {
  'tools/call': 'tool',
  'resources/read': 'resource',
  'prompts/get': 'prompt',
}

/** Creates the `require` function that the learner's imports are compiled to. */
export function createRequire({ db, log, client, transportTo, serve, warn, onThrow }: Runtime) {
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

  /** Wraps a method that takes a name first and a handler last, so that the handler's mistakes are reported. */
  function watchHandlers(owner: object, method: string, kindOf: (name: string) => HandlerKind | undefined) {
    const register = (Reflect.get(owner, method) as Handler).bind(owner)
    Reflect.set(owner, method, (name: string, ...rest: unknown[]) => {
      const handler = rest.at(-1)
      if (typeof handler !== 'function') return register(name, ...rest)
      const [kind, line] = [kindOf(name), lineOf(new Error())]
      return register(name, ...rest.slice(0, -1), async (...args: unknown[]) => {
        const result = await withErrorReport(handler as Handler)(...args)
        const wrong = kind && explainWrongResult(kind, result)
        const slip =
          method === 'use'
            ? `A guard on ${name} ${wrong} To pass a call on, return next(request, ctx).`
            : `The handler of ${name} ${wrong}`
        if (wrong) onThrow(new WrongResult(slip, line))
        return result
      })
    })
  }

  class StdioServerTransport {
    async start() {
      throw new CodeError(
        `The sandbox has no stdin to read. Pass this transport to server.connect, or use ${HOW_TO_SERVE}.`,
      )
    }
    async close() {}
  }

  /** Makes `connect` serve the page when it is given a StdioServerTransport. */
  function redirectStdio(server: sdk.Server) {
    const connect = server.connect.bind(server)
    server.connect = async (transport) => {
      if (!(transport instanceof StdioServerTransport)) return connect(transport)
      warn(`Under Node, server.connect speaks only 2025-11-25. To speak both revisions, use ${HOW_TO_SERVE}.`)
      transport.close = serve(() => server).close
    }
  }

  class Server extends sdk.Server {
    constructor(...args: ConstructorParameters<typeof sdk.Server>) {
      super(...args)
      redirectStdio(this)
      watchHandlers(this, 'setRequestHandler', (method) => KINDS_BY_METHOD[method])
    }
  }

  class McpServer extends sdk.McpServer {
    constructor(...args: ConstructorParameters<typeof sdk.McpServer>) {
      super(...args)
      redirectStdio(this.server)
      watchHandlers(this.server, 'use', (method) => KINDS_BY_METHOD[method])
      for (const [method, kind] of Object.entries(KINDS)) watchHandlers(this, method, () => kind)
    }
  }

  const modules: Record<Importable, object> = {
    '@modelcontextprotocol/server': { ...sdk, McpServer, Server },
    '@modelcontextprotocol/server/stdio': { serveStdio: serve, StdioServerTransport },
    '@modelcontextprotocol/server/validators/cf-worker': { ...cfWorker },
    '@modelcontextprotocol/client': client,
    zod: { ...zod },
    jose: { ...jose },
    './db.ts': { db },
    './guards.ts': { ...guards, log },
    './servers.ts': { transportTo },
  }

  return (name: string) => {
    const known = ALIASES.get(name) ?? name
    if (!Object.hasOwn(modules, known)) throw new CodeError(whyNotImportable(name))
    return withCheckedExports(name, modules[known as Importable])
  }
}

/** As with a real import, a name that the module lacks is an error, not `undefined`. */
const withCheckedExports = (name: string, module: object) =>
  new Proxy(
    { ...module, __esModule: true },
    {
      get(target, key) {
        if (key in target || typeof key === 'symbol' || key === 'then') return Reflect.get(target, key) as unknown
        throw new CodeError(`'${name}' has no export called ${key}.`)
      },
    },
  )
