import { fileURLToPath } from 'node:url'
import { parseArgs } from 'node:util'
import { serveSite } from '../site.ts'
import { interrupted, type Command } from '../command.ts'
import { explainPortError, readPort } from '../port.ts'

/** The browser keeps saved work by address, so the address should be the same each time. */
const DEFAULT_PORT = 4173

export default {
  usage: `mcp-playground [site] [--port <port>]
  Serves the playground on 127.0.0.1 and prints its address.
  --port <port>            ${DEFAULT_PORT} unless that is taken; 0 for any free one`,

  async run(args) {
    const { port } = parseArgs({ args, options: { port: { type: 'string' } } }).values
    const folder = fileURLToPath(new URL('../dist', import.meta.url))
    const site = await (port === undefined
      ? serveSite(folder, { port: DEFAULT_PORT }).catch(() => serveSite(folder))
      : serveSite(folder, { port: readPort('--port', port) }).catch(explainPortError))
    const stopped = interrupted()
    console.log(`MCP Playground is at ${site.url}`)
    await stopped
    await site.close()
  },
} satisfies Command
