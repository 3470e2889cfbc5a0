import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { logOf, recordingOf } from '../../src/host/recording.ts'
import { createWireLog, WIRE_LIMITS } from '../../src/host/wire-log.ts'
import { readRecording, RECORDING_LIMITS } from '../../src/features/traffic/recording-file.ts'

const text = readFileSync('tests/fixtures/formats/traffic-v1.json', 'utf8')
const kept = JSON.parse(text)
const [first] = kept.exchanges
const read = (content) => readRecording(new Blob([typeof content === 'string' ? content : JSON.stringify(content)]))
const LINE = { connection: 1, server: 'remote', revision: '2025-06-18' as any, transport: 'memory' } as const
const send = (wire, from, message) => wire.record(LINE, from, JSON.stringify(message), message)

test('an export of a full log comes back whole, with its pins and totals', async () => {
  const wire = createWireLog()
  wire.togglePin(1)
  for (let id = 0; id < WIRE_LIMITS.exchanges + 5; id++) {
    send(wire, 'client', { id, method: 'tools/call', params: { name: 'go' } })
    send(wire, 'server', { id, result: { content: [] } })
  }
  const log = logOf(await read(recordingOf(wire)))
  expect(log.all()).toHaveLength(10_000)
  expect([log.all(), log.totals, log.pinned]).toEqual([wire.all(), wire.totals, wire.pinned])
})

test('whatever crossed the wire can be imported', async () => {
  const message = fc.oneof(fc.jsonValue(), fc.record({ id: fc.jsonValue(), method: fc.string({ unit: 'binary' }) }))
  await fc.assert(
    fc.asyncProperty(fc.array(message), async (messages) => {
      const wire = createWireLog()
      for (const each of messages) send(wire, 'client', each)
      const { exchanges } = await read(recordingOf(wire))
      expect(exchanges.map(({ request }) => request)).toEqual(wire.all().map(({ request }) => request))
    }),
    { seed: 6, numRuns: 100 },
  )
})

test('a BOM, CRLF and other indentation change nothing', async () => {
  for (const variant of [`\uFEFF${text}`, `\r\n${text.replaceAll('\n', '\r\n')}`, JSON.stringify(kept, null, '\t')])
    expect(await read(variant)).toEqual({ ...kept, version: 2 })
})

test.each([
  ['', 'not JSON'],
  [text.slice(0, -50), 'cut off'],
  [{ ...kept, format: 'mcp-playground-progress' }, 'not made by Export traffic'],
  [{ ...kept, version: 3 }, 'version 3, and this page reads 2'],
  [{ ...kept, exchanges: [{ ...first, status: 'constructor' }] }, 'exchanges.0.status'],
  [{ ...kept, exchanges: [{ ...first, request: { ...first.request, text: {} } }] }, 'exchanges.0.request.text'],
  [{ ...kept, exchanges: [first, first] }, 'same id'],
  [{ ...kept, exchanges: Array(RECORDING_LIMITS.exchanges + 1).fill(0) }, 'More than 20,000 exchanges'],
])('bad file %# is refused with its cause', async (content, cause) => {
  await expect(read(content)).rejects.toThrow(cause)
})

test('an oversized file is refused unread', async () => {
  await expect(readRecording({ size: RECORDING_LIMITS.bytes + 1 } as Blob)).rejects.toThrow('larger than 500 MB')
})
