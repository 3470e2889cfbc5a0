import { readFileSync } from 'node:fs'
import { expect, test, vi } from 'vitest'
import { addBeats, changeMyDemo, EMPTY_DEMO, useMyDemo } from '../../src/features/demo/store.ts'
import { COUNTED_PAGES } from '../../src/features/learn/pages.ts'
import { fillSlot, pagesNamed, readPlan, READY_PLANS, totalMinutes } from '../../src/features/learn/plan.ts'
import { linkToDemo, parseDemo, readDemoFile, writeDemo } from '../../src/features/present/demo-file.ts'
import { builtInBeat } from '../../src/features/present/script.ts'
import { parseLink } from '../../src/features/router/link.ts'
import { unpack } from '../../src/features/router/pack.ts'

const text = readFileSync('tests/fixtures/formats/demo-v1.json', 'utf8')
const saved = JSON.parse(text)
const call = saved.beats[1]
const open = (change) => readDemoFile(new Blob([JSON.stringify({ ...saved, ...change })]))

test('version 1 of a demo opens whole, from a file and from its link', async () => {
  const demo = await readDemoFile(new Blob([`\uFEFF${text.replaceAll('\n', '\r\n')}`]))
  expect(JSON.parse(writeDemo(demo))).toEqual(saved)

  vi.stubGlobal('location', new URL('https://example.org/site/'))
  const { params } = parseLink(new URL(linkToDemo(demo)).hash)
  expect(parseDemo((params.z ? unpack(params.z) : params).demo)).toEqual(demo)
})

test('every built-in beat that version 1 could name is still there', () => {
  const ids =
    `discover two-designs schema request reply good-error lanes scores reach growth careful-sql naive-sql broken restored
    role north south leak rate-limit trace verdict poisoned rug-pull rug-pull-noticed trifecta trifecta-asked`.split(
      /\s+/,
    )
  expect(ids.filter((id) => !builtInBeat(id))).toEqual([])
})

test.each([
  [{ beats: [{ ...call, server: 'mine' }] }, 'beats.0.server'],
  [{ beats: [{ ...call, server: 'remote' }] }, 'beats.0.server'],
  [{ beats: [{ ...call, caller: 'a-real-token' }] }, 'beats.0.caller'],
  [{ beats: [{ is: 'run', code: 'alert(1)' }] }, 'beats.0.is'],
  [{ beats: [{ is: 'built-in', id: 'constructor' }] }, 'No built-in beat'],
  [{ beats: [{ ...call, args: { sql: 'x'.repeat(10_001) } }] }, 'longer than 10,000'],
  [{ beats: Array(51).fill(call) }, 'at most 50 beats'],
  [{ version: 2 }, 'format version 2'],
  [{ format: 'mcp-playground-progress' }, 'not made by'],
])('a demo that is refused says why (%#)', (change, message) => expect(open(change)).rejects.toThrow(message))

test('fields that a demo has no use for are dropped, and a pasted key never leaves', async () => {
  const demo = await open({ beats: [{ ...call, url: 'https://example.org', token: 'secret', model: 'live' }] })
  expect(demo.beats).toEqual([call])

  const key = `sk-${'a'.repeat(30)}`
  for (const change of [{ notes: `My key:\n${key}` }, { args: { list: [{ [key]: 1 }] } }])
    expect(() => writeDemo({ title: '', beats: [call, { ...call, ...change }] })).toThrow('Beat 2 seems to hold')
})

test('a beat past the limit is refused, and the demo stays as it was', () => {
  changeMyDemo(EMPTY_DEMO)
  addBeats(...Array(50).fill(call))
  expect(() => addBeats(call)).toThrow('at most 50 beats')
  expect(useMyDemo.getState().beats).toHaveLength(50)
})

test('the ready plans fill most of their slots, and a typed plan is read as it was meant', () => {
  for (const [name, slot] of READY_PLANS) {
    const { ids, unknown } = readPlan(name)
    expect(unknown).toEqual([])
    expect(ids).toEqual(expect.arrayContaining(['break-out', 'first-tool', 'prompt-injection', 'take-it-home']))
    expect(totalMinutes(pagesNamed(ids))).toBeLessThan(slot)
    expect(totalMinutes(pagesNamed(ids))).toBeGreaterThan(slot * 0.7)
    for (const page of pagesNamed(ids))
      if (page.is === 'questions') expect(ids).toEqual(expect.arrayContaining(page.chapter.lessons.map(({ id }) => id)))
  }
  expect(fillSlot(10_000)).toHaveLength(COUNTED_PAGES.length)
  expect(readPlan(' Paging; tools-list,,paging nope')).toEqual({ ids: ['tools-list', 'paging'], unknown: ['nope'] })
})
