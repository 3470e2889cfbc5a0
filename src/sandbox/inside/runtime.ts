import { McpServer, Server, type JSONRPCMessage, type Transport } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import type { ToSandbox, FromSandbox } from '../messages.ts'
import { CodeError, lineOf } from '../problem.ts'
import { compile, type Scope } from './compile.ts'
import { createConsole, formatValue } from './console.ts'
import { createRequire, HOW_TO_SERVE, type Factory } from './modules.ts'
import { createRemoteDb } from './remote-db.ts'

/** Runs a script from `compile`, and returns what it passed to `__define`. */
export type Evaluate = (script: string) => (scope: Scope) => () => Promise<void>

const LOOP_REPORT_INTERVAL_MS = 250

/**
 * The worker's end of the port. Runs the learner's file for one connection, and returns a handler for uncaught errors.
 */
export function runServer(port: MessagePort, evaluate: Evaluate) {
  const post = (message: FromSandbox) =>
    port.postMessage(JSON.stringify(message, (_, value: unknown) => (typeof value === 'bigint' ? `${value}` : value)))
  const reportProblem = (error: unknown, fatal: boolean) =>
    post({
      is: 'problem',
      fatal,
      line: lineOf(error),
      message: error instanceof CodeError ? error.message : formatValue(error),
    })
  const { db, onAnswer } = createRemoteDb(post)
  const console = createConsole((line) => post({ is: 'console', ...line }))
  const transport: Transport = {
    start: async () => {},
    send: async (frame) => post({ is: 'frame', frame }),
    close: async () => reportProblem(new CodeError('The server closed its own connection.'), true),
  }

  let lastLoopReport = 0
  function __onLoop(line: number) {
    if (Date.now() - lastLoopReport < LOOP_REPORT_INTERVAL_MS) return
    lastLoopReport = Date.now()
    post({ is: 'looping', line })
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
    // Build the server now, so that a mistake fails the launch.
    // A factory that takes the protocol era must wait for a client.
    const prebuilt = factory.length === 0 ? [build({ era: 'modern' })] : []
    serving = Promise.all(prebuilt)
    serving.catch(stop)
    return serveStdio((context) => prebuilt.pop() ?? build(context).catch(stopAndThrow), { ...options, transport })
  }

  const stop = (error: unknown) => reportProblem(error, true)
  function stopAndThrow(error: unknown): never {
    stop(error)
    throw error
  }

  let lastThrown: unknown
  function onThrow(error: unknown) {
    // The same error is rethrown through every guard, so report it only once.
    if (error !== lastThrown || !(error instanceof Error)) reportProblem(error, false)
    lastThrown = error
  }

  async function start(code: string, token?: string) {
    const log = (entry: unknown) => post({ is: 'log', entry })
    const require = createRequire({ db, log, serve, warn: console.warn, onThrow })
    const process = {
      env: token === undefined ? {} : { MCP_TOKEN: token },
      stderr: { write: console.error },
      exit: () => stopAndThrow(new CodeError('The server called process.exit.')),
    }
    await evaluate(compile(code))({ require, exports: {}, console, process, __onLoop })()
    if (!serving) throw new CodeError(`The code ran, but served nothing. It needs ${HOW_TO_SERVE}.`)
    await serving
    post({ is: 'started' })
  }

  port.onmessage = ({ data: message }: MessageEvent<ToSandbox>) => {
    if (message.is === 'start') start(message.code, message.token).catch(stop)
    else if (message.is === 'ping') post({ is: 'pong' })
    else if (message.is === 'db') onAnswer(message)
    else transport.onmessage?.(message.frame as JSONRPCMessage)
  }
  return stop
}
