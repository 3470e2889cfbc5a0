import { runInThisContext } from 'node:vm'
import type { Launch } from '../../src/playground/playground.ts'
import { runServer } from '../../src/sandbox/inside/runtime.ts'
import { FILE } from '../../src/sandbox/problem.ts'
import { supervise, type Listeners } from '../../src/sandbox/supervise.ts'

function evaluate(script) {
  return runInThisContext(`(__define) => ${script}`, { filename: FILE })((file) => file)
}

/** The sandbox's runtime and supervisor on this thread, with no walls: an endless loop here hangs the test. */
export const launchHere =
  (code: string, listeners?: Listeners): Launch =>
  async (world) => {
    const client = code.includes('@modelcontextprotocol/client') ? await import('virtual:sandbox-client') : {}
    const { port1, port2 } = new MessageChannel()
    runServer(port2, evaluate)
    return supervise({ port: port1, end: () => port2.close(), ...client }, code, world, listeners)
  }

/** A server whose one tool, `go`, has this handler. */
export const serverWith = (handler: string) => `import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { db } from './db.ts'
const server = new McpServer({ name: 'mine', version: '1' })
server.registerTool('go', { annotations: { readOnlyHint: true } }, ${handler})
serveStdio(() => server)`
