import { McpServer, Server, type JSONRPCMessage, type Transport } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import type { Order, Report } from '../messages.ts'
import { CodeError, lineOf } from '../problem.ts'
import { compile, type Scope } from './compile.ts'
import { createConsole, show } from './console.ts'
import { createRequire, HOW_TO_SERVE, type Factory } from './modules.ts'
import { createRemoteDb } from './remote-db.ts'

/** Runs a script from `compile`, and gives what it passed to `__define`. */
export type Evaluate = (script: string) => (scope: Scope) => () => Promise<void>

const LOOP_NEWS_MS = 250

/** The inner end of the port: runs one learner's file, for one connection. Gives the way to report a stray error. */
export function runServer(port: MessagePort, evaluate: Evaluate) {
  const report = (message: Report) =>
    port.postMessage(JSON.stringify(message, (_, value: unknown) => (typeof value === 'bigint' ? `${value}` : value)))
  const complain = (error: unknown, fatal: boolean) =>
    report({
      is: 'problem',
      fatal,
      line: lineOf(error),
      message: error instanceof CodeError ? error.message : show(error),
    })
  const { db, settle } = createRemoteDb(report)
  const console = createConsole((line) => report({ is: 'console', ...line }))
  const transport: Transport = {
    start: async () => {},
    send: async (frame) => report({ is: 'frame', frame }),
    close: async () => complain(new CodeError('The server closed its own connection.'), true),
  }

  let lastNews = 0
  function __turn(line: number) {
    if (Date.now() - lastNews < LOOP_NEWS_MS) return
    lastNews = Date.now()
    report({ is: 'looping', line })
  }

  let serving: Promise<unknown> | undefined
  function serve(factory: Factory, options?: object) {
    if (serving) throw new CodeError('serveStdio can be called only once: a process has one stdin.')
    if (typeof factory !== 'function') throw new CodeError(`serveStdio takes a function: ${HOW_TO_SERVE}.`)
    const line = lineOf(new Error())
    async function build(...context: Parameters<Factory>) {
      // The rest of the file runs first, as it does under Node.
      await new Promise((resolve) => setTimeout(resolve))
      const server = await factory(...context)
      if (server instanceof McpServer || server instanceof Server) return server
      throw new CodeError('The function given to serveStdio must end with `return server`.', line)
    }
    // Building at once lets a mistake fail the launch. A factory that asks for the era has to wait for the client.
    const early = factory.length === 0 ? [build({ era: 'modern' })] : []
    serving = Promise.all(early)
    serving.catch(stop)
    return serveStdio((context) => early.pop() ?? build(context).catch(stopAndThrow), { ...options, transport })
  }

  const stop = (error: unknown) => complain(error, true)
  function stopAndThrow(error: unknown): never {
    stop(error)
    throw error
  }

  let lastThrown: unknown
  function onThrow(error: unknown) {
    // One error passes every guard on its way out.
    if (error !== lastThrown || !(error instanceof Error)) complain(error, false)
    lastThrown = error
  }

  async function start(code: string, token?: string) {
    const log = (entry: unknown) => report({ is: 'log', entry })
    const require = createRequire({ db, log, serve, warn: console.warn, onThrow })
    const process = {
      env: token === undefined ? {} : { MCP_TOKEN: token },
      stderr: { write: console.error },
      exit: () => stopAndThrow(new CodeError('The server called process.exit.')),
    }
    await evaluate(compile(code))({ require, exports: {}, console, process, __turn })()
    if (!serving) throw new CodeError(`The code ran, but served nothing. It needs ${HOW_TO_SERVE}.`)
    await serving
    report({ is: 'started' })
  }

  port.onmessage = ({ data: order }: MessageEvent<Order>) => {
    if (order.is === 'start') start(order.code, order.token).catch(stop)
    else if (order.is === 'ping') report({ is: 'pong' })
    else if (order.is === 'db') settle(order)
    else transport.onmessage?.(order.frame as JSONRPCMessage)
  }
  return stop
}
