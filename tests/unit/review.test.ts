import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js'
import { createServer } from '@modelcontextprotocol/server-everything/dist/server/index.js'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { review } from '../../src/evals/review/review.ts'
import { loadTokenizer } from '../../src/evals/score.ts'
import { startPlayground } from './playground.ts'

const { connect } = await startPlayground()
const count = await loadTokenizer()

const reviewOf = (...tools) => review({ tools, resources: [], templates: [], prompts: [] }, count)
const placesIn = ({ marks }) =>
  marks.flatMap(({ rule, findings }) => findings.map(({ tool, field }) => [rule.id, tool, field].join(' ').trim()))
const builtIn = async (server) => review(await (await connect({ server, token: 'demo-admin' })).list(), count)

const text = { type: 'string', maxLength: 64, description: 'Some text.' }
const tool = (change = {}, properties = {}, rest = {}) => ({
  name: 'getOrder',
  description: 'Returns one order with its lines.',
  inputSchema: { type: 'object', properties: { reason: text, ...properties }, ...rest },
  outputSchema: { type: 'object', properties: { total: { type: 'number' } } },
  annotations: { readOnlyHint: true },
  ...change,
})
const writes = { annotations: { readOnlyHint: false, destructiveHint: false } }
const described = (schema) => ({ description: 'Described.', ...schema })

test('a tool that follows every principle scores 100', () => {
  expect(reviewOf(tool()).score).toBe(100)
  expect(reviewOf(tool(writes, { idempotency_key: text }, { required: ['idempotency_key'] })).score).toBe(100)
})

test.each([
  ['names query', tool({ name: 'query' })],
  ['names get_data', tool({ name: 'get_data' })],
  ['names get order', tool({ name: 'get order' })],
  ['descriptions getOrder', tool({ description: 'Get the order.' })],
  ['descriptions getOrder id', tool({}, { id: { ...text, description: ' ' } })],
  ['narrow getOrder rawSql', tool({}, { rawSql: text })],
  ['narrow getOrder action', tool({}, { action: { type: 'string', enum: ['read', 'burn'] } })],
  ['enums getOrder order_status', tool({}, { order_status: text })],
  ['enums getOrder size', tool({}, { size: { ...text, description: 'One of: small, large' } })],
  ['bounds getOrder n', tool({}, { n: described({ type: 'integer', minimum: 1 }) })],
  ['bounds getOrder n', tool({}, { n: described({ type: 'integer', maximum: Number.MAX_SAFE_INTEGER }) })],
  ['paging searchOrders', tool({ name: 'searchOrders' })],
  ['paging list_orders', tool({ name: 'list_orders' }, { limit: described({ type: 'integer', maximum: 9 }) })],
  ['output getOrder', tool({ outputSchema: undefined })],
  ['output getOrder', tool({ outputSchema: { type: 'object' } })],
  ['annotations getOrder', tool({ annotations: undefined })],
  ['annotations deleteOrder', tool({ name: 'deleteOrder' })],
  ['idempotency getOrder', tool(writes)],
  ['idempotency getOrder idempotencyKey', tool(writes, { idempotencyKey: text })],
  ['reason getOrder', tool({ inputSchema: undefined })],
  ['tokens getOrder', tool({ description: 'Returns one order with its lines. '.repeat(60) })],
])('one fault gives one finding: %s', (place, faulty) => {
  expect(placesIn(reviewOf(faulty))).toEqual([place])
})

test('the score is the mean of the principles that had something to check', () => {
  const { score, marks } = reviewOf(tool(), tool({ name: 'getLine', outputSchema: undefined }))
  expect(marks.filter(({ score }) => score === undefined).map(({ rule }) => rule.id)).toEqual([
    'enums',
    'paging',
    'idempotency',
  ])
  expect(score).toBe(Math.floor((7 * 100 + 50) / 8))
})

test('a server without tools has no score', () => {
  expect(reviewOf()).toMatchObject({ score: undefined, tokens: 0 })
})

describe('schemas', () => {
  const $defs = {
    Kind: { type: 'string', enum: ['a'] },
    Loop: { $ref: '#/$defs/Loop' },
    Node: described({
      type: 'object',
      properties: { label: described({ type: 'string' }), next: { $ref: '#/$defs/Node' } },
    }),
  }
  test.each([
    [{ $ref: '#/$defs/Kind' }, []],
    [{ anyOf: [{ $ref: '#/$defs/Kind' }, { type: 'null' }] }, []],
    [{ anyOf: [{ $ref: '#/$defs/Kind' }, { type: 'string' }] }, ['x']],
    [{ allOf: [{ type: 'string' }, { maxLength: 3 }] }, []],
    [{ type: ['string', 'null'] }, ['x']],
    [{ type: 'string', format: 'uuid' }, []],
    [{ type: 'array', maxItems: 3, items: { type: 'string' } }, ['x[]']],
    [{ $ref: '#/$defs/Node' }, ['x.label']],
    [{ $ref: '#/$defs/Loop' }, ['x']],
    [{ $ref: 'elsewhere.json' }, ['x']],
  ])('%j is unbounded at %j', (schema, paths) => {
    expect(placesIn(reviewOf(tool({}, { x: described(schema) }, { $defs })))).toEqual(
      paths.map((path) => `bounds getOrder ${path}`),
    )
  })

  test('any JSON in place of a schema still gives a score', () => {
    const keyword = fc.constantFrom('type', 'properties', 'items', 'anyOf', 'allOf', '$ref', 'required', 'description')
    const { schema } = fc.letrec((tie) => ({
      schema: fc.oneof(
        { maxDepth: 5 },
        fc.constantFrom('#', '#/properties', '#/__proto__', 'string', 'array', null, true, 3),
        fc.array(tie('schema'), { maxLength: 3 }),
        fc.dictionary(keyword, tie('schema')),
      ),
    }))
    fc.assert(
      fc.property(schema, (any) => {
        const { score } = reviewOf(
          tool({ inputSchema: any, outputSchema: any }, {}),
          tool({ name: 'getLine' }, { any }),
        )
        expect(score).toSatisfy((value) => value >= 0 && value <= 100)
      }),
      { seed: 1, numRuns: 300 },
    )
  })
})

test('the domain server outscores the generic one, whose tool is vaguely named and runs code', async () => {
  const [domain, generic] = [await builtIn('monsters'), await builtIn('sql')]
  expect(placesIn(domain)).toEqual([])
  expect(domain.score).toBeGreaterThan(generic.score!)
  expect(placesIn(generic)).toEqual(expect.arrayContaining(['names query', 'narrow query sql']))
})

test('on server-everything, it finds what is missing and credits what is there', async () => {
  const { server, cleanup } = createServer()
  const client = new Client({ name: 'review', version: '1' })
  const [near, far] = InMemoryTransport.createLinkedPair()
  await Promise.all([server.connect(far), client.connect(near)])
  const { tools } = await client.listTools()
  await client.close()
  cleanup()

  const result = reviewOf(...tools)
  const places = placesIn(result)
  const under = (id) => places.filter((place) => place.startsWith(`${id} `))
  expect(under('names')).toEqual(['names echo'])
  expect(under('bounds')).toContain('bounds echo message')
  expect(under('bounds')).not.toContain('bounds get-resource-links count')
  expect(under('output')).toHaveLength(tools.length - 1)
  expect(under('output')).not.toContain('output get-structured-content')
  expect([...under('enums'), ...under('narrow'), ...under('paging')]).toEqual([])
  expect(result.score).toBeLessThan((await builtIn('monsters')).score!)
})
