import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'
import { db } from './db.ts'
import { ACCOUNTS, authenticate, authorize, validate } from './guards.ts'
import { answer, defineTool, serveTools } from './guards.ts'
import type { Guard } from './guards.ts'

const EMAIL = /\b[\w.+-]+@[\w-]+(\.[\w-]+)+/g

const scope: Guard = (call, next) => {
  const { tenant } = call.caller
  call.policy.push(`Scoped to the tenant ${tenant}.`)
  const { db } = call
  call.db = { ...db, query: (sql, params) => db.query(sql, params, { tenant }) }
  return next()
}

const hide: Guard = async (call, next) => {
  const outcome = await next()
  if (outcome.is !== 'answer') return outcome
  const json = JSON.stringify(outcome.body, [
    'data',
    'items',
    'sighting_id',
    'tenant',
    'note',
    'reporter_email',
    'summary',
  ])
  return answer(JSON.parse(json.replace(EMAIL, '[hidden]')))
}

const listSightings = defineTool({
  name: 'listSightings',
  description: "List your organisation's latest sightings.",
  role: 'viewer',
  input: z.strictObject({ limit: z.int().min(1).max(50).default(5) }),
  annotations: { readOnlyHint: true },
  async run({ limit }, { db }) {
    const items = await db.query(
      `SELECT sighting_id, tenant, note, reporter_email, access_code
       FROM field.sightings ORDER BY seen_at DESC LIMIT $1`,
      [limit],
    )
    return answer({ data: { items }, summary: `${items.length} sightings.` })
  },
})

serveStdio(() => {
  const server = new McpServer({ name: 'my-server', version: '1.0.0' })
  serveTools(server, {
    tools: [listSightings],
    guards: { authenticate: authenticate(ACCOUNTS), authorize, validate, scope, hide },
    db,
    token: process.env.MCP_TOKEN,
  })
  return server
})
