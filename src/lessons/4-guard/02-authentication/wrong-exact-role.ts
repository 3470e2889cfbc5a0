import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'
import { db } from './db.ts'
import { ACCOUNTS, ROLES, refuse } from './guards.ts'
import { answer, defineTool, serveTools, validate } from './guards.ts'
import type { Guard } from './guards.ts'

const identify: Guard = (call, next) => {
  if (call.token === undefined) return next()
  const caller = ACCOUNTS.get(call.token)
  if (!caller) return refuse('unauthenticated', 'This token is not valid.')
  call.caller = caller
  return next()
}

const checkRole: Guard = (call, next) => {
  const needed = call.tool.role ?? 'guest'
  if (needed !== ROLES[0] && call.caller.role !== needed) {
    return refuse('forbidden', `This tool needs the role ${needed}.`)
  }
  return next()
}

const whoAmI = defineTool({
  name: 'whoAmI',
  description: 'Tell who the server takes you for.',
  input: z.strictObject({}),
  annotations: { readOnlyHint: true },
  run: (_, { caller }) => answer({ id: caller.id, role: caller.role }),
})

const countSightings = defineTool({
  name: 'countSightings',
  description: "Count your organisation's sightings.",
  role: 'viewer',
  input: z.strictObject({}),
  annotations: { readOnlyHint: true },
  async run(_, { db, caller: { tenant } }) {
    const rows = await db.query('SELECT 1 FROM field.sightings', [], { tenant })
    return answer({ count: rows.length })
  },
})

const listUsers = defineTool({
  name: 'listUsers',
  description: 'List everyone who has an account.',
  role: 'admin',
  input: z.strictObject({}),
  annotations: { readOnlyHint: true },
  run: () => answer({ users: [...ACCOUNTS.values()].map(({ id }) => id) }),
})

serveStdio(() => {
  const server = new McpServer({ name: 'my-server', version: '1.0.0' })
  serveTools(server, {
    tools: [whoAmI, countSightings, listUsers],
    guards: { identify, checkRole, validate },
    db,
    token: process.env.MCP_TOKEN,
  })
  return server
})
