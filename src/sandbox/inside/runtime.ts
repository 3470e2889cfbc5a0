import { McpServer, Server, type JSONRPCMessage, type Transport } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import type { ToSandbox, FromSandbox } from '../messages.ts'
import { CodeError, FILE, lineOf, WrongResult } from '../problem.ts'
import { compile, type Scope } from './compile.ts'
import { createConsole, formatValues } from './console.ts'
import { createRequire, HOW_TO_SERVE, type Factory } from './modules.ts'
import { createNodeGlobals, type Uncaught } from './node-globals.ts'
import { createRemoteDb } from './remote-db.ts'
import { createRemoteServers } from './remote-servers.ts'

/** Runs a script from `compile`, and returns what it passed to `__define`. */
export type Evaluate = (script: string) => (scope: Partial<Scope>) => () => Promise<void>

const LOOP_REPORT_INTERVAL_MS = 250
const STDIO = '@modelcontextprotocol/server/stdio'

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
      wrongResult: error instanceof WrongResult,
      line: lineOf(error),
      message: error instanceof CodeError ? error.message : formatValues(error),
    })
  const { db, onAnswer } = createRemoteDb(post)
  const { transportTo, onEvent } = createRemoteServers(post)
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

  let serving = false
  let onBuilt: (servers: unknown) => void
  const built = new Promise((resolve) => (onBuilt = resolve))
  function serve(factory: Factory, options?: object) {
    if (serving) throw new CodeError('serveStdio can be called only once: a process has one stdin.')
    if (typeof factory !== 'function') throw new CodeError(`serveStdio takes a function: ${HOW_TO_SERVE}.`)
    serving = true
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
    Promise.all(prebuilt).then(onBuilt, stop)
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

  let node: ReturnType<typeof createNodeGlobals> | undefined
  async function start({ code, token, clientScript }: Extract<ToSandbox, { is: 'start' }>) {
    const log = (entry: unknown) => post({ is: 'log', entry })
    const report = (error: unknown, fatal: boolean) => (fatal ? stop(error) : onThrow(error))
    node = createNodeGlobals({ token, printError: console.error, report })
    const client = {}
    const load = createRequire({ db, log, serve, warn: console.warn, onThrow, client, transportTo })
    if (clientScript) await evaluate(clientScript)({ require: load, exports: client, fetch: node.globals.fetch })()
    const imported = new Set<string>()
    function require(name: string) {
      imported.add(name)
      return load(name)
    }
    const __meta = { url: `file:///${FILE}` }
    await evaluate(compile(code))({ ...node.globals, require, exports: {}, console, __meta, __onLoop })()
    // A file that uses stdio may serve later, from a main() that it did not await. The time limit covers that.
    if (!imported.has(STDIO))
      throw new CodeError(`The code ran, but served nothing on stdio. It needs ${HOW_TO_SERVE}.`)
    await built
    post({ is: 'started' })
  }

  port.onmessage = ({ data: message }: MessageEvent<ToSandbox>) => {
    if (message.is === 'start') start(message).catch(stop)
    else if (message.is === 'ping') post({ is: 'pong' })
    else if (message.is === 'db') onAnswer(message)
    else if (message.is === 'frame') transport.onmessage?.(message.frame as JSONRPCMessage)
    else onEvent(message)
  }
  return (event: Uncaught, error: unknown) => {
    try {
      if (!node?.handleUncaught(event, error)) stop(error)
    } catch (thrown) {
      stop(thrown)
    }
  }
}
