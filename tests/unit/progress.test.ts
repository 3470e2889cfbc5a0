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
  const store = await import('../../src/features/learn/store.ts')
  progress.loadProgress()
  drafts.loadDrafts()
  return {
    ...progress,
    ...drafts,
    ...file,
    ...store,
    take: (text) => file.importProgress(new Blob([text])),
    done: () => [...progress.useProgress.getState().done].sort(),
  }
}

const NOTHING = { pages: 0, steps: 0, drafts: 0, replaced: 0, unsaved: 0, unknown: 0 }

const fileOf = (change) =>
  JSON.stringify({ format: 'mcp-playground-progress', version: 1, done: ['paging'], drafts: [], ...change }, null, 2)

test('two tabs that know nothing of each other both keep what they finish', async () => {
  const [one, two] = [await openTab(), await openTab()]
  one.markDone('a')
  two.markDone('b')
  expect((await openTab()).done()).toEqual(['a', 'b'])
})

test('a page keeps its steps over a reload, until it is done', async () => {
  ;(await openTab()).saveStep('a', 1, 'text')
  const tab = await openTab()
  expect([tab.savedStep('a', 0), tab.savedStep('a', 1)]).toEqual([undefined, 'text'])
  tab.markDone('a')
  expect(tab.savedStep('a', 1)).toBeUndefined()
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
    { seed: 1, numRuns: 5 },
  ))

test('an import loses neither progress nor a draft, and a second one changes nothing', async () => {
  const tab = await openTab()
  tab.markDone('b')
  tab.saveDraft('paging', 'mine')
  tab.saveDraft('playground', 'untouched')
  const file = fileOf({ drafts: [{ id: 'paging', code: 'theirs' }] })
  expect(await tab.take(file)).toEqual({ ...NOTHING, pages: 1, drafts: 1, replaced: 1 })
  expect(await tab.take(file)).toEqual(NOTHING)
  expect(tab.done()).toEqual(['b', 'paging'])
  expect(tab.allDrafts()).toEqual({ paging: 'theirs', playground: 'untouched' })
  expect(tab.useDrafts.getState().paging.earlier).toMatchObject([{ code: 'mine' }])
})

test('a lesson and a quiz that were each passed partly in two tabs are counted', async () => {
  const [one, two] = [await openTab(), await openTab()]
  const { COUNTED_PAGES, stepCountOf } = await import('../../src/features/learn/pages.ts')
  const ids = ['protocol-questions', 'transports']
  for (const page of COUNTED_PAGES.filter(({ id }) => ids.includes(id)))
    for (let index = 0; index < stepCountOf(page); index++) (index % 2 ? one : two).saveStep(page.id, index)
  one.saveStep('tools-call', 0, 'text')
  const tab = await openTab()
  tab.followSavedSteps()
  expect(tab.done()).toEqual(ids)
})

test('an export keeps the ticks of a part-done lesson, with answers that were stored as free text', async () => {
  storage['mcp-playground:steps:transports:1'] = JSON.stringify({ version: 1, value: 'the Mcp-Name header' })
  const file = (await openTab()).exportProgress()
  newBrowser()
  expect(await (await openTab()).take(file)).toEqual({ ...NOTHING, steps: 1 })
  const there = await openTab()
  there.followSavedSteps()
  const { results, answers } = there.useLessonStates.getState().transports
  expect([results, answers]).toEqual([{ 1: { is: 'passed' } }, { 1: 'the Mcp-Name header' }])
})

test('what belongs to no page is counted, and takes no room', async () => {
  const drafts = [{ id: 'unknown', code: 'x'.repeat(4_900_000) }]
  const steps = [{ id: 'transports', index: 9, answer: '' }]
  const file = fileOf({ version: 2, done: ['unknown'], steps, drafts })
  expect(await (await openTab()).take(file)).toEqual({ ...NOTHING, unknown: 3 })
  expect(Object.keys(storage)).toEqual([])
})

test('a draft that does not fit is counted as unsaved, and leaving asks first until it is stored', async () => {
  const page = new EventTarget()
  vi.stubGlobal('addEventListener', page.addEventListener.bind(page))
  const asks = () => !page.dispatchEvent(new Event('beforeunload', { cancelable: true }))
  const tab = await openTab()
  const { setItem } = storage
  storage.setItem = (key, value) => {
    if (key.endsWith('draft:paging')) throw new DOMException('', 'QuotaExceededError')
    setItem(key, value)
  }
  const file = fileOf({ done: [], drafts: ['playground', 'paging'].map((id) => ({ id, code: id })) })
  expect(await tab.take(file)).toEqual({ ...NOTHING, drafts: 1, unsaved: 1 })
  expect(asks()).toBe(true)
  delete storage.setItem
  expect(await tab.take(file)).toEqual({ ...NOTHING, drafts: 1 })
  expect(asks()).toBe(false)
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
  ['a newer format', fileOf({ version: 3 }), /version 3/],
  ['a draft that is no text', fileOf({ drafts: [{ id: 'a', code: 1 }] }), /drafts\.0\.code/],
  ['a strange id', fileOf({ drafts: [{ id: '__proto__', code: '' }] }), /drafts\.0\.id/],
  ['too many entries', fileOf({ done: Array(201).fill('a') }), /200/],
  ['too large a file', ' '.repeat(5_000_001), /5 MB/],
])('%s is refused with its cause, and changes nothing', async (_, text, cause) => {
  await expect((await openTab()).take(text)).rejects.toThrow(cause)
  expect(Object.keys(storage)).toEqual([])
})
