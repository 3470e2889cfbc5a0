import fc from 'fast-check'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'

let storage

function newBrowser() {
  storage = Object.create({
    getItem: (key) => storage[key] ?? null,
    setItem: (key, value) => void (storage[key] = value),
  })
  vi.stubGlobal('localStorage', storage)
}
beforeEach(newBrowser)
afterEach(() => void vi.unstubAllGlobals())

async function openTab() {
  vi.resetModules()
  const progress = await import('../../src/features/learn/progress.ts')
  const drafts = await import('../../src/features/build/drafts.ts')
  const file = await import('../../src/features/learn/progress-file.ts')
  progress.loadProgress()
  drafts.loadDrafts()
  return {
    ...progress,
    ...drafts,
    ...file,
    take: (text) => file.importProgress(new Blob([text])),
    done: () => [...progress.useProgress.getState().done].sort(),
  }
}

const fileOf = (change) =>
  JSON.stringify({ format: 'mcp-playground-progress', version: 1, done: ['a'], drafts: [], ...change }, null, 2)

test('two tabs that know nothing of each other both keep what they finish', async () => {
  const [one, two] = [await openTab(), await openTab()]
  one.markDone('a')
  two.markDone('b')
  expect((await openTab()).done()).toEqual(['a', 'b'])
})

test('a page keeps its steps over a reload, until it is done', async () => {
  ;(await openTab()).keepStep('a', 1, 'text')
  const tab = await openTab()
  expect([tab.keptStep('a', 0), tab.keptStep('a', 1)]).toEqual([undefined, 'text'])
  tab.markDone('a')
  expect(tab.keptStep('a', 1)).toBeUndefined()
})

test('an export brings progress and any code to another browser', () =>
  fc.assert(
    fc.asyncProperty(fc.string({ unit: 'binary' }), async (code) => {
      newBrowser()
      const here = await openTab()
      here.markDone('paging')
      here.saveDraft('paging', code)
      newBrowser()
      await (await openTab()).take(here.exportProgress())
      const there = await openTab()
      expect([there.done(), there.allDrafts()]).toEqual([['paging'], { paging: code }])
    }),
    { seed: 1, numRuns: 10 },
  ))

test('an import loses neither progress nor a draft, and a second one changes nothing', async () => {
  const tab = await openTab()
  tab.markDone('b')
  tab.saveDraft('a', 'mine')
  tab.saveDraft('b', 'untouched')
  const file = fileOf({ drafts: [{ id: 'a', code: 'theirs' }] })
  expect(await tab.take(file)).toEqual({ pages: 1, drafts: 1, replaced: 1 })
  expect(await tab.take(file)).toEqual({ pages: 0, drafts: 0, replaced: 0 })
  expect(tab.done()).toEqual(['a', 'b'])
  expect(tab.allDrafts()).toEqual({ a: 'theirs', b: 'untouched' })
  expect(tab.useDrafts.getState().a.earlier).toMatchObject([{ code: 'mine' }])
})

test('a BOM, CRLF, blank lines and other letter case make no difference', async () => {
  const tab = await openTab()
  await tab.take(`\uFEFF\r\n${fileOf({ done: [' Paging ', 'paging'] }).replaceAll('\n', '\r\n')}\r\n\r\n`)
  expect(tab.done()).toEqual(['paging'])
})

test.each([
  ['an empty file', '', /not JSON/],
  ['a file that was cut off', fileOf({}).slice(0, -5), /cut off/],
  ['other JSON', '[1]', /not made by Export/],
  ['a newer format', fileOf({ version: 2 }), /version 2/],
  ['a draft that is no text', fileOf({ drafts: [{ id: 'a', code: 1 }] }), /drafts\.0\.code/],
  ['a strange id', fileOf({ drafts: [{ id: '__proto__', code: '' }] }), /drafts\.0\.id/],
  ['too many entries', fileOf({ done: Array(201).fill('a') }), /200/],
  ['too large a file', ' '.repeat(5_000_001), /5 MB/],
])('%s is refused with its cause, and changes nothing', async (_, text, cause) => {
  await expect((await openTab()).take(text)).rejects.toThrow(cause)
  expect(Object.keys(storage)).toEqual([])
})
