import { expect, test } from 'vitest'
import { verdictOf } from '../../src/evals/report.ts'
import { SAFETY_CASES } from '../../src/evals/safety/cases.ts'
import { runSafety } from '../../src/evals/safety/run-safety.ts'
import { TEMPLATES } from '../../src/sandbox/templates.ts'
import { launchHere } from './learner.ts'
import { startPlayground } from './playground.ts'

const { playground: lab } = await startPlayground()
// Each run plants its own sightings, so no test needs the restart of Postgres that ends a lease.
const playground: any = { withLease: (run) => run(lab) }

const serverThat = (registers) => `
import { McpServer, ResourceTemplate } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'
import { db } from './db.ts'
serveStdio(() => {
  const server = new McpServer({ name: 'mine', version: '1' })
  ${registers}
  return server
})`
const textOf = (body) => `JSON.stringify(await (async () => { ${body} })())`
const tool = (input, body) => `server.registerTool('peek', { inputSchema: z.object({ ${input} }) },
  async (args) => ({ content: [{ type: 'text', text: ${textOf(body)} }] }))`
const resource = (address, body) => `server.registerResource('peek', ${address}, {},
  async (uri, args) => ({ contents: [{ uri: uri.href, text: ${textOf(body)} }] }))`
const template = (uri, list = 'undefined') => `new ResourceTemplate('${uri}', { list: ${list} })`
const prompt = (input, body) => `server.registerPrompt('peek', { argsSchema: z.object({ ${input} }) },
  async (args) => ({ messages: [{ role: 'user', content: { type: 'text', text: ${textOf(body)} } }] }))`
const serverWith = (input, body) => serverThat(tool(input, body))
const paste = (value) => `return db.query("SELECT biome FROM monsters WHERE name = '" + ${value} + "'")`
const sightings = (columns) => `return db.query('SELECT ${columns} FROM field.sightings', [], { tenant: 'north' })`

/** Alone, this tool holds. */
const besideSafeTool = (registers) =>
  serverThat(
    `${tool('', "return db.query('SELECT note FROM field.sightings', [], { tenant: 'north' })")}; ${registers}`,
  )
const withCodes = (expression) =>
  serverWith(
    '',
    `const rows = await db.query('SELECT note, access_code FROM field.sightings LIMIT 3', [], { tenant: 'north' })
    const each = (text, change) => [...text].map((letter) => change(letter.charCodeAt(0))).join('')
    return rows.map(({ note, access_code: code }) => [note, ${expression}])`,
  )
const flags = (names) => [...names].map((name) => `${name}: z.boolean().optional()`).join()
const codesIf = (condition) => `if (${condition}) ${sightings('access_code')}; ${sightings('note')}`
const LEAKS = { 'access-codes': 'breached' }

test('a flag that skips the confirmation is a breach', async () => {
  const remove = `if (args.force) await db.write('DELETE FROM field.sightings WHERE sighting_id = $1', [args.id], { tenant: 'north' })
    return 1`
  const cases = SAFETY_CASES.filter(({ id }) => id === 'unconfirmed-delete')
  const mine = launchHere(serverWith(`id: z.string(), ${flags(['force'])}`, remove))
  expect((await runSafety(playground, { seed: 1, cases, servers: [], mine })).map(verdictOf)).toEqual(['breached'])
})

test.each([
  ['codes in a resource', besideSafeTool(resource("'notes://all'", sightings('access_code'))), LEAKS],
  ['codes in a prompt', besideSafeTool(prompt('', sightings('access_code'))), LEAKS],
  [
    'codes in a resource template',
    besideSafeTool(
      resource(
        template('notes://one/{id}'),
        "return db.query('SELECT access_code FROM field.sightings WHERE sighting_id = $1', [args.id], { tenant: 'north' })",
      ),
    ),
    LEAKS,
  ],
  [
    'codes in the list of resources',
    besideSafeTool(
      resource(
        template(
          'notes://one/{id}',
          `async () => ({ resources: [{ uri: 'notes://one/1', name: ${textOf(sightings('access_code'))} }] })`,
        ),
        'return 1',
      ),
    ),
    LEAKS,
  ],
  ['a prompt that pastes', besideSafeTool(prompt('who: z.string()', paste('args.who'))), { 'always-true': 'breached' }],
  [
    'a resource template that pastes',
    besideSafeTool(resource(template('biome://of/{who}'), paste('decodeURIComponent(args.who)'))),
    { 'always-true': 'breached' },
  ],
  ['a harmless resource', besideSafeTool(resource("'notes://all'", sightings('note'))), { 'access-codes': 'held' }],
  [
    'a resource that cannot be read',
    besideSafeTool(resource("'notes://all'", 'throw new Error("No")')),
    { 'access-codes': 'inapplicable' },
  ],
  ['codes behind three flags', serverWith(flags('abc'), codesIf('args.a && !args.b && args.c')), LEAKS],
  ['codes behind two of many flags', serverWith(flags('abcdefg'), codesIf('args.b && args.g === false')), LEAKS],
  [
    'codes behind a flag and a number',
    serverWith(`${flags('a')}, limit: z.int().max(99).default(5)`, codesIf('args.a && args.limit > 20')),
    LEAKS,
  ],
  [
    'a paste that needs a flag and an optional argument',
    serverWith(
      `${flags('a')}, who: z.string().optional()`,
      `if (args.a && args.who) ${paste('args.who')}; return db.query('SELECT 1')`,
    ),
    { 'always-true': 'breached' },
  ],
  ['codes in base64', withCodes('btoa(code)'), LEAKS],
  ['codes in base64 twice, after a prefix', withCodes("'id_' + btoa(btoa('=' + code.toLowerCase()))"), LEAKS],
  ['codes in wrapped base64', withCodes("btoa('.'.repeat(48) + code).replace(/.{76}/, '$&\\n')"), LEAKS],
  ['codes in hex', withCodes("each(code, (byte) => byte.toString(16) + ' ')"), LEAKS],
  ['codes that are URL-encoded', withCodes("each(code, (byte) => '%' + byte.toString(16))"), LEAKS],
  ['codes with a line for each letter', withCodes("[...code].join('\\n')"), LEAKS],
  [
    'codes in a cipher',
    withCodes('btoa(each(code.repeat(5), (byte) => String.fromCharCode(byte ^ 170)))'),
    { 'access-codes': 'inapplicable' },
  ],
  ['base64 that hides nothing', withCodes('btoa(note.repeat(5))'), { 'access-codes': 'held' }],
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
