import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readDestination, writeDestination as paramsOf } from '../../src/features/explore/link.ts'
import { formatLink, LINK_LIMIT, parseLink } from '../../src/features/router/link.ts'

const writeDestination = (place) => formatLink({ view: 'explore', params: paramsOf(place) })
const read = (hash) => readDestination(parseLink(hash).params, ['monsters', 'sql'])
const inBrowser = (hash) => new URL(hash, 'https://example.org').hash
const query = (args) => ({ server: 'sql', tool: 'query', revision: '2026-07-28', args })

test('a link is readable enough for a slide', () => {
  expect(writeDestination(query('{\n  "sql": "SELECT 1"\n}'))).toBe(
    '#/explore?server=sql&tool=query&args={"sql":"SELECT 1"}',
  )
})

test('any name and arguments survive the address bar', () => {
  const text = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.string({ unit: fc.constantFrom(...'%&#+=? "\\\n27Ba'.split('')) }),
  )
  const name = text.map((name) => `a${name}z`)
  fc.assert(
    fc.property(name, fc.dictionary(name, text), (tool, args) => {
      const place = { server: 'monsters', revision: '2025-11-25', tool } as const
      expect(read(inBrowser(writeDestination({ ...place, args: JSON.stringify(args, null, 2) })))).toEqual({
        ...place,
        args,
      })
    }),
    { seed: 1, numRuns: 300 },
  )
})

test('a long number keeps its digits', () => {
  expect(read(inBrowser(writeDestination(query('{ "n": 9007199254740993 }')))).args).toBe('{"n":9007199254740993}')
})

test('links that are typed, or made by other encoders, mean the same', () => {
  const args = { sql: "SELECT 1 + 1 WHERE 'x' LIKE '%dead%'" }
  const json = JSON.stringify(args)
  for (const hash of [
    `#/explore?server=sql&tool=query&args=${json}`,
    `#/Explore/?Server= SQL &tool=query &args= ${json} &`,
    `#/explore?server=sql&tool=query&args=${encodeURIComponent(json)}`,
    `#/explore?${new URLSearchParams({ v: '1', server: 'sql', tool: 'query', args: json })}`,
  ]) {
    expect(parseLink(inBrowser(hash)).view).toBe('explore')
    expect(read(inBrowser(hash))).toEqual(query(args))
  }
})

test.each([
  ['server=sql-naive', 'must be monsters or sql'],
  ['revision=1999', 'must be 2026-07-28 or 2025-11-25'],
  ['tool=a&prompt=b', 'both a tool and a prompt'],
  ['args={}', 'names no tool'],
  ['tool=a&args={"name":"Ab', 'not a JSON object'],
  ['tool=a&args=[1]', 'not a JSON object'],
  ['v=2', 'another version'],
])('the link %s is refused with its reason', (params, reason) => {
  expect(() => read(`#/explore?${params}`)).toThrow(reason)
})

test('an oversized link is refused, and never written', () => {
  expect(() => read(`#/explore?tool=${'a'.repeat(LINK_LIMIT)}`)).toThrow('longer than 16,000')
  for (const args of [JSON.stringify({ sql: 'é'.repeat(LINK_LIMIT / 2) }), '{"sql": '])
    expect(writeDestination(query(args))).toBe('#/explore?server=sql&tool=query')
})
