import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'
import { db } from './db.ts'
import { answer, defineTool, refuse, serveTools, validate } from './guards.ts'
import type { Guard } from './guards.ts'

const MINUTE = 60_000
let skipped = 0
const now = () => Date.now() + skipped

/** For each tool's name, the times of the calls that it was allowed. */
const calls = new Map<string, number[]>()

const throttle: Guard = (call, next) => {
  const { name, perMinute = 60 } = call.tool

  // TODO: refuse a call that is over the budget,
  // and note the time of one that is not.
  return next()
}

const drawMonster = defineTool({
  name: 'drawMonster',
  description: 'Draw one monster at random.',
  perMinute: 3,
  input: z.strictObject({}),
  annotations: { readOnlyHint: true },
  async run(_, { db }) {
    const sql = 'SELECT name FROM monsters ORDER BY random() LIMIT 1'
    return answer({ items: await db.query(sql) })
  },
})

const countMonsters = defineTool({
  name: 'countMonsters',
  description: 'Count the monsters in the bestiary.',
  perMinute: 5,
  input: z.strictObject({}),
  annotations: { readOnlyHint: true },
  async run(_, { db }) {
    return answer({ count: (await db.query('SELECT 1 FROM monsters')).length })
  },
})

// For practice only: a real server never lets a caller move its clock.
const skipTime = defineTool({
  name: 'skipTime',
  description: "Move this server's clock forward.",
  input: z.strictObject({ seconds: z.int().min(1).max(3600) }),
  run: ({ seconds }) => answer({ skippedMs: (skipped += seconds * 1000) }),
})

serveStdio(() => {
  const server = new McpServer({ name: 'my-server', version: '1.0.0' })
  serveTools(server, {
    tools: [drawMonster, countMonsters, skipTime],
    guards: { throttle, validate },
    db,
  })
  return server
})
