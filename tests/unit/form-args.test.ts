import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { printDraft, RawInput } from '../../src/ui/form/draft.ts'
import { initialArgs } from '../../src/ui/form/initial-args.ts'
import { readArgs, readDraft } from '../../src/ui/form/read-args.ts'

describe('reading arguments', () => {
  test.each(['', ' \r\n', '\uFEFF', '\uFEFF{\r\n}\r\n'])('%j means no arguments', (text) => {
    expect(readArgs(text)).toEqual({ is: 'ok', args: {} })
  })

  test.each([
    ['{\r\n  “a”: 1}', 2, 3, 'curly quote'],
    ['{"a": "x”}', 1, 9, 'curly quote'],
    ['{"a": 1,\n}', 1, 8, 'trailing comma'],
    ['{"a": [1, ]}', 1, 9, 'trailing comma'],
    ['{"a": 1, "a": 2}', 1, 10, 'appears twice'],
    [' [1]', 1, 2, 'must be an object'],
    ['{"n": 9007199254740993}', 1, 7, 'would send 9007199254740992'],
    ['{"n": 1152921504606846976}', 1, 7, 'would send 1152921504606847000'],
    ['{"n": 1e400}', 1, 7, "can't hold"],
    ['{"n": -}', 1, 7, 'unfinished'],
    ['{"n": 3.}', 1, 7, 'unfinished'],
    ['{a: 1}', 1, 2, 'double quotes'],
    ['{"a":\u00a01}', 1, 6, 'space'],
    ['{} // note', 1, 4, 'no comments'],
  ])('%j is refused at %i:%i', (text, line, column, cause) => {
    expect(readArgs(text)).toEqual({ is: 'bad', line, column, message: expect.stringContaining(cause) })
  })

  test('text past a limit is refused', () => {
    expect(readArgs(`{"a":${'['.repeat(100_000)}`)).toMatchObject({ message: expect.stringContaining('64 levels') })
    expect(readArgs(`{"a":"${'x'.repeat(1e6)}"}`)).toMatchObject({ message: expect.stringContaining('1,000,000') })
  })

  test('any object survives a trip through the form', () => {
    const objects = fc.dictionary(fc.oneof(fc.string(), fc.constant('__proto__')), fc.jsonValue({ maxDepth: 4 }))
    const survives = fc.property(objects, (args) => {
      const text = JSON.stringify(args)
      const read = readDraft(text)
      expect(read.is === 'ok' && readArgs(printDraft(read.draft))).toEqual({ is: 'ok', args: JSON.parse(text) })
    })
    fc.assert(survives, { seed: 1 })
  })

  test('damaged text is read as JSON.parse reads it, or refused', () => {
    const good = '{"a": [1.5, "x", null], "b": {}}'
    const junk = fc.constantFrom(...Array.from('{}[]",:-+.0e\\/ \t\v\f\n\u00a0\u2028\uFEFF“'), '')
    const agrees = fc.property(fc.nat(good.length), fc.nat(2), junk, (at, cut, insert) => {
      const text = good.slice(0, at) + insert + good.slice(at + cut)
      const read = readArgs(text)
      if (read.is === 'ok') expect(read.args).toEqual(JSON.parse(text.trim()))
      else expect(() => JSON.parse(text)).toThrow()
    })
    fc.assert(agrees, { seed: 1, numRuns: 2000 })
  })

  test.each(['+3', '007', '-.5', ' 12 ', '0', '0.50', '1e3'])('the number field reads %j', (typed) => {
    expect(JSON.parse(printDraft(new RawInput('number', typed)))).toBe(Number(typed))
  })
})

describe('initial arguments', () => {
  test('hold only what is required', () => {
    const properties = {
      name: { type: 'string' },
      kind: { enum: ['A', 'B'] },
      size: { type: 'integer', default: 5 },
      count: { type: 'integer' },
      sure: { type: 'boolean' },
    }
    const schema = { properties: { ...properties, note: { default: 'x' } }, required: Object.keys(properties) }
    expect(JSON.parse(initialArgs(schema))).toEqual({ name: '', kind: 'A', size: 5, sure: false })
  })

  test('come to an end for a schema that requires or is itself', () => {
    const loop = { anyOf: [{ $ref: '#/properties/loop' }, { $ref: '#/properties/loop' }] }
    const schema = { type: 'object', properties: { me: { $ref: '#' }, loop }, required: ['me', 'loop'] }
    expect(JSON.parse(initialArgs(schema))).toEqual({ me: { me: { me: {} } } })
  })

  test.each([16, 90])('stay small when each of seven levels requires %i objects', (width) => {
    const names = Array.from({ length: width }, (_, at) => `p${at}`)
    const level = (at) => ({
      properties: Object.fromEntries(names.map((name) => [name, { $ref: `#/$defs/${at + 1}` }])),
      required: names,
    })
    const schema = { ...level(-1), $defs: Array.from({ length: 7 }, (_, at) => level(at)) }
    expect(JSON.parse(initialArgs(schema))).toEqual(Object.fromEntries(names.map((name) => [name, {}])))
  })

  test('of a union hold what every alternative requires', () => {
    const variant = (kind, own) => ({
      type: 'object',
      properties: { kind: { const: kind }, [own]: { type: 'string' } },
      required: ['kind', own],
    })
    expect(JSON.parse(initialArgs({ oneOf: [variant('book', 'isbn'), variant('film', 'imdb')] }))).toEqual({
      kind: 'book',
    })
  })

  test('are readable whatever a server calls a schema', () => {
    const keyword = fc.constantFrom('type', 'enum', 'anyOf', 'allOf', '$ref', 'items', 'properties', 'default', 'const')
    const value = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom('object', 'array', 'string', '#'))
    const readable = fc.property(fc.dictionary(keyword, value), (a) => {
      expect(readArgs(initialArgs({ properties: { a }, required: ['a'] })).is).toBe('ok')
    })
    fc.assert(readable, { seed: 1, numRuns: 300 })
  })
})
