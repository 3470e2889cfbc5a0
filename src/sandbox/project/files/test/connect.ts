import { fileURLToPath } from 'node:url'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'

export const REVISIONS = ['2026-07-28', '2025-11-25']

/** Starts the server as a host would. It inherits no DATABASE_URL, so no test can change real data. */
export async function connect(revision: string) {
  const mode = revision === '2025-11-25' ? 'legacy' : { pin: revision }
  const client = new Client({ name: 'tests', version: '1.0.0' }, { versionNegotiation: { mode } })
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [fileURLToPath(new URL('../start.js', import.meta.url))],
      env: { MCP_TOKEN: process.env.MCP_TOKEN ?? 'demo-editor' },
    }),
  )
  return client
}
