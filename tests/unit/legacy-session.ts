import { once } from 'node:events'
import { request } from 'node:http'
import { text } from 'node:stream/consumers'

/** A 2025-11-25 session with the SQL server that has a socket for each call, so that a test can drop them. */
export async function legacySession(url: string) {
  const headers = { accept: 'application/json, text/event-stream', 'content-type': 'application/json' }
  let id = 0
  async function post(method, params) {
    const body = JSON.stringify({ jsonrpc: '2.0', id: ++id, method, params })
    const [response] = await once(request(url, { method: 'POST', agent: false, headers }).end(body), 'response')
    return response.on('error', () => {})
  }
  const clientInfo = { name: 'test', version: '1' }
  const started = await post('initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo })
  headers['mcp-session-id'] = started.resume().headers['mcp-session-id']

  /** Resolves with the response as soon as the server has taken the call. */
  const query = (sql) => post('tools/call', { name: 'query', arguments: { sql } })
  return { query, answer: async (sql) => text(await query(sql)) }
}
