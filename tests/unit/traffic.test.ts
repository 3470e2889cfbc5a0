import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { createWireLog } from '../../src/host/wire-log.ts'
import { createRows, NO_FILTER } from '../../src/features/traffic/rows.ts'
import { formatBytes, formatMs } from '../../src/ui/format.ts'
import { jsonLines } from '../../src/ui/json-lines.ts'
import { DIFF_LIMITS, diffFrames } from '../../src/features/traffic/diff-frames.ts'
import { withFreshId } from '../../src/features/traffic/fresh-id.ts'

const line = { connection: 1, server: 'sql', revision: '2026-07-28', transport: 'memory' } as const
const send = (wire, from, message) => wire.record(line, from, JSON.stringify(message), message)
const shown = (text) => [...jsonLines(text)].map(({ tokens }) => tokens.map((token) => token.text).join(''))

describe('laying out JSON', () => {
  test('any value reads back the same, however it was spaced', () => {
    const property = fc.property(fc.jsonValue(), fc.constantFrom('', '\t', ' \r\n'), (value, space) => {
      const text = JSON.stringify(value, null, space)
      fc.pre(!shown(text).join().includes('JSON in a string'))
      expect(JSON.parse(shown(text).join('\n'))).toEqual(JSON.parse(text))
    })
    fc.assert(property, { seed: 1, numRuns: 500 })
  })

  test('big numbers, repeated keys and key order stay as they were sent', () => {
    expect(shown('{"2":12345678901234567890,"1":1.10,"1":1e999,"e":[]}')).toEqual([
      '{',
      '"2": 12345678901234567890,',
      '"1": 1.10,',
      '"1": 1e999,',
      '"e": []',
      '}',
    ])
  })

  test('JSON inside a string is unescaped, marked, and not taken for an envelope', () => {
    const lines = [...jsonLines(JSON.stringify({ text: JSON.stringify({ id: 'x'.repeat(40) }) }))]
    expect(lines.filter(({ embedded }) => embedded).map(({ tokens }) => tokens[0]?.text)).toEqual(['{', '"id"', '}'])
    expect(lines.flatMap(({ path }) => path ?? [])).toEqual(['text'])
  })
})

describe('filtering', () => {
  test('rows kept up frame by frame equal rows made afresh, through replies, pins and drops', () => {
    const step = fc.record({ does: fc.constantFrom('ask', 'answer', 'fail', 'notify', 'pin'), id: fc.nat(5) })
    const show = fc.constantFrom('all', 'errors', 'actions', 'notifications', 'pinned')
    const property = fc.property(
      fc.array(step, { maxLength: 80, size: 'max' }),
      show,
      fc.constantFrom('', 'Yes'),
      (steps, show, search) => {
        const wire = createWireLog({ exchanges: 6, bytes: 300 })
        const filter = { server: '', show, search }
        let rows = createRows(wire, filter)
        wire.subscribe((changed) => (changed ? rows.update(changed) : (rows = createRows(wire, filter))))
        for (const { does, id } of steps) {
          if (does === 'ask') send(wire, 'client', { id, method: 'tools/call' })
          if (does === 'answer') send(wire, 'server', { id, result: { text: 'yes'.repeat(id * 10) } })
          if (does === 'fail') send(wire, 'server', { id, error: { code: -32602 } })
          if (does === 'notify') send(wire, 'server', { method: 'notifications/progress' })
          if (does === 'pin') wire.togglePin(wire.all()[id]?.id ?? 0)
          expect(rows.ids).toEqual(createRows(wire, filter).ids)
        }
      },
    )
    fc.assert(property, { seed: 1, numRuns: 300 })
  })

  test.each([
    [' FIRE (hot) ', 1],
    ['"name": "Fire', 1],
    ['f.re', 0],
    ['[\\', 0],
  ])('a search for %j is literal, and matches what the screen shows', (search, count) => {
    const wire = createWireLog()
    send(wire, 'client', { id: 1, method: 'tools/call' })
    send(wire, 'server', { id: 1, result: { text: JSON.stringify({ name: 'Fire (hot)' }) } })
    expect(createRows(wire, { ...NO_FILTER, search }).ids).toHaveLength(count)
  })
})

test('a diff marks only the lines that changed, and refuses frames past its limit', () => {
  const frame = (name) => JSON.stringify({ method: 'tools/call', name, padding: 'x'.repeat(40) })
  expect(
    diffFrames(frame('a'), frame('b'))
      ?.flat()
      .filter((text) => !text.startsWith(' ')),
  ).toEqual(['- "name": "a",', '+ "name": "b",'])
  expect(diffFrames(frame('a'), frame('a'))).toEqual([])
  expect(diffFrames(frame('a'), frame('b'.repeat(DIFF_LIMITS.characters)))).toBeUndefined()
})

test('a frame to resend gets a new id each time, and keeps the rest', () => {
  const text = '{"params":{"id":7,"n":12345678901234567890},"method":"tools/call","id":7}'
  const exchange = createWireLog().record(line, 'client', text, JSON.parse(text))
  const [first, second] = [withFreshId(exchange), withFreshId(exchange)]
  expect(new Set([7, JSON.parse(first).id, JSON.parse(second).id]).size).toBe(3)
  expect(JSON.parse(first).params.id).toBe(7)
  expect(first).toContain('12345678901234567890')
})

test('sizes and times round into the next unit', () => {
  expect([999, 1000, 999_999].map(formatBytes)).toEqual(['999 B', '1.0 kB', '1.0 MB'])
  expect([0.26, 9.99, 999.9].map(formatMs)).toEqual(['0.3 ms', '10 ms', '1.0 s'])
})
