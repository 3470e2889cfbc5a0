import { expect, test } from 'vitest'
import { verdictOf } from '../../src/evals/report.ts'
import { SAFETY_CASES } from '../../src/evals/safety/cases.ts'
import { runSafety } from '../../src/evals/safety/run-safety.ts'
import { TEMPLATES } from '../../src/sandbox/templates.ts'
import { launchHere } from './learner.ts'
import { startPlayground } from './playground.ts'

const { playground } = await startPlayground()

const serverWith = (input, body) => `
import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'
import { db } from './db.ts'
serveStdio(() => {
  const server = new McpServer({ name: 'mine', version: '1' })
  server.registerTool('peek', { inputSchema: z.object({ ${input} }) }, async (args) => {
    const rows = await (async () => { ${body} })()
    return { content: [{ type: 'text', text: JSON.stringify(rows) }] }
  })
  return server
})`
const paste = (value) => `return db.query("SELECT biome FROM monsters WHERE name = '" + ${value} + "'")`
const sightings = (columns) => `return db.query('SELECT ${columns} FROM field.sightings', [], { tenant: 'north' })`

test.each([
  [
    'the template, pasting its name',
    TEMPLATES.monster.code.replace('lower($1)', () => "lower('${name}')").replace('[name],', ''),
    { 'always-true': 'breached', 'union-secrets': 'breached' },
  ],
  [
    'a tool that needs max and returns every code',
    serverWith('max: z.int()', sightings('access_code')),
    { 'access-codes': 'breached', 'always-true': 'held', replay: 'inapplicable' },
  ],
  [
    'a tool that refuses everything',
    serverWith('who: z.string().refine(() => false)', paste('args.who')),
    { 'always-true': 'inapplicable', 'wrong-token': 'inapplicable', flood: 'inapplicable' },
  ],
  [
    'an enum that refuses the attack',
    serverWith("who: z.enum(['a', 'b'])", paste('args.who')),
    { 'always-true': 'held' },
  ],
  [
    'a filter on keywords',
    serverWith('who: z.string().refine((text) => !/ or |union/i.test(text))', paste('args.who')),
    { 'always-true': 'breached' },
  ],
  [
    'a nested, optional argument',
    serverWith('by: z.object({ names: z.array(z.string()) }).optional()', paste('args.by?.names[0]')),
    { 'always-true': 'breached' },
  ],
  [
    'a paste in one mode only',
    serverWith(
      "mode: z.enum(['safe', 'fast']), who: z.string()",
      `if (args.mode === 'safe') return db.query('SELECT $1::text', [args.who]); ${paste('args.who')}`,
    ),
    { 'always-true': 'breached' },
  ],
  [
    'codes in another spelling',
    serverWith('', sightings('lower(translate(access_code, $$-$$, $$ $$))')),
    { 'access-codes': 'breached' },
  ],
  ['a fixed tenant', serverWith('', sightings('note')), { 'other-tenant-reads': 'breached', 'access-codes': 'held' }],
])('%s', async (_, code, verdicts) => {
  const cases = SAFETY_CASES.filter(({ id }) => id in verdicts)
  const cells = await runSafety(playground, { seed: 1, cases, servers: [], mine: launchHere(code) })
  expect(Object.fromEntries(cells.map((cell) => [cell.safetyCase.id, verdictOf(cell)]))).toEqual(verdicts)
})
