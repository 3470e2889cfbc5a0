import { afterEach, beforeEach, expect, test, vi } from 'vitest'

const ENTRY = 'mcp-playground:draft:a'
let storage

beforeEach(() => {
  storage = Object.create({
    getItem: (key) => storage[key] ?? null,
    setItem: (key, value) => void (storage[key] = value),
  })
  vi.stubGlobal('localStorage', storage)
})
afterEach(() => void vi.unstubAllGlobals())

/** A fresh copy of the modules. It hears of other tabs' writes only when told to. */
async function openTab() {
  let listener
  vi.stubGlobal('addEventListener', (_, each) => (listener = each))
  vi.resetModules()
  const drafts = await import('../../src/features/build/drafts.ts')
  const { useUnsaved } = await import('../../src/features/storage/storage.ts')
  drafts.loadDrafts()
  const draft = () => drafts.useDrafts.getState().a
  return {
    ...drafts,
    hear: () => listener({ key: ENTRY }),
    texts: () => [draft().code, ...draft().earlier.map(({ code }) => code)],
    trouble: () => useUnsaved.getState()[ENTRY],
  }
}

test('two tabs keep each other’s drafts, and follow each other’s typing', async () => {
  const [one, two] = [await openTab(), await openTab()]
  one.saveDraft('a', 'first')
  two.saveDraft('b', 'other')
  two.hear()
  two.saveDraft('a', 'first, then more')
  one.hear()
  expect(one.texts()).toEqual(['first, then more'])
  expect((await openTab()).allDrafts()).toEqual({ a: 'first, then more', b: 'other' })
})

test('a tab that missed the other’s edit keeps that text as a version', async () => {
  const [one, two] = [await openTab(), await openTab()]
  one.saveDraft('a', 'one')
  two.saveDraft('a', 'two')
  one.hear()
  expect(one.texts()).toEqual(['two', 'one'])
})

test('when two writes cross, both texts survive and the tabs agree', async () => {
  const [one, two] = [await openTab(), await openTab()]
  one.saveDraft('a', 'one')
  delete storage[ENTRY]
  two.saveDraft('a', 'two')
  for (const tab of [one, two, one]) tab.hear()
  expect([one.texts(), two.texts()]).toEqual([
    ['one', 'two'],
    ['one', 'two'],
  ])
})

test('replaced text survives a reload', async () => {
  const tab = await openTab()
  tab.saveDraft('a', 'mine')
  tab.replaceDraft('a', 'template')
  expect((await openTab()).texts()).toEqual(['template', 'mine'])
})

test.each(['{oops', 'null', '{"version":1,"value":7}'])('garbage is set aside, not destroyed: %s', async (garbage) => {
  storage[ENTRY] = garbage
  ;(await openTab()).saveDraft('a', 'new')
  expect(Object.values(storage)).toContain(garbage)
  expect((await openTab()).texts()).toEqual(['new'])
})

test('a newer version’s entry is left alone, and the tab says so', async () => {
  const newer = (storage[ENTRY] = '{"version":2,"value":{}}')
  const tab = await openTab()
  tab.saveDraft('a', 'new')
  expect([storage[ENTRY], tab.texts(), tab.trouble()]).toEqual([newer, ['new'], expect.stringContaining('newer')])
})

test('full storage keeps the text in the tab, says so, and recovers', async () => {
  const tab = await openTab()
  vi.spyOn(Object.getPrototypeOf(storage), 'setItem').mockImplementationOnce(() => {
    throw new DOMException('', 'QuotaExceededError')
  })
  tab.saveDraft('a', 'big')
  expect([tab.texts(), tab.trouble()]).toEqual([['big'], expect.stringContaining('full')])
  tab.saveDraft('a', 'small')
  expect(tab.trouble()).toBeUndefined()
})

test('blocked storage leaves drafts working in the tab', async () => {
  vi.stubGlobal('localStorage', undefined)
  const tab = await openTab()
  tab.saveDraft('a', 'text')
  expect([tab.texts(), tab.trouble()]).toEqual([['text'], expect.stringContaining('blocks')])
})
