import { existsSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'

const inServers = (file: string) => fileURLToPath(new URL(`./servers/${file}`, import.meta.url))

/** A transport that starts one of servers/ as a child process. Without a token, the caller is a guest. */
export function transportTo(server: string, { token }: { token?: string } = {}) {
  if (!/^[\w-]+$/.test(server) || !existsSync(inServers(`${server}.ts`)))
    throw new Error(`There is no servers/${server}.ts. A download holds only the servers that its code names.`)
  // A child gets only these and a few harmless variables, so it never sees this server's own MCP_TOKEN.
  const { DATABASE_URL } = process.env
  return new StdioClientTransport({
    command: process.execPath,
    args: [inServers('start.js'), server],
    env: { ...(token && { MCP_TOKEN: token }), ...(DATABASE_URL && { DATABASE_URL }) },
  })
}
