import { readFileSync } from 'node:fs'
import { afterEach, expect, test, vi } from 'vitest'
import { parseLink } from '../../src/features/router/link.ts'
import { readRecording } from '../../src/features/traffic/recording-file.ts'
import { unpack } from '../../src/features/router/pack.ts'

// These files stand for what people have already saved. Add a file for a new version; never change one.
const fixture = (name, version = 1) => readFileSync(`tests/fixtures/formats/${name}-v${version}.json`, 'utf8')

async function startWith(entries) {
  const storage = Object.create({
    getItem: (key) => storage[key] ?? null,
    setItem: (key, value) => void (storage[key] = value),
  })
  for (const [key, entry] of Object.entries(entries)) storage[key] = JSON.stringify(entry)
  vi.stubGlobal('localStorage', storage)
  vi.resetModules()
  const tab = {
    ...(await import('../../src/features/build/drafts.ts')),
    ...(await import('../../src/features/learn/progress.ts')),
    ...(await import('../../src/features/learn/progress-file.ts')),
    ...(await import('../../src/features/learn/offer.ts')),
  }
  tab.loadDrafts()
  tab.loadProgress()
  tab.loadCourseOffer()
  return tab
}
afterEach(() => void vi.unstubAllGlobals())

test.each<any>(JSON.parse(fixture('links')))('version 1 of a link opens whole: $about', ({ hash, opens }) => {
  const { view, params } = parseLink(hash)
  expect({ view, params: params.z ? unpack(params.z) : params }).toEqual(opens)
})

test.each([1, 2])('version %i of exported traffic opens whole', async (version) => {
  const text = fixture('traffic', version)
  expect(await readRecording(new Blob([text]))).toEqual({ ...JSON.parse(text), version: 2 })
})

test.each([1, 2])('version %i of exported progress opens whole', async (version) => {
  const page = await startWith({})
  await page.importProgress(new Blob([fixture('progress', version)]))
  const { done, steps = [], drafts } = JSON.parse(fixture('progress', version))
  expect(JSON.parse(page.exportProgress())).toMatchObject({ done, steps, drafts })
})

test('version 1 of what the browser stores opens whole', async () => {
  const entries = JSON.parse(fixture('storage'))
  const page = await startWith(entries)
  expect(page.useDrafts.getState().playground).toEqual(entries['mcp-playground:draft:playground'].value)
  expect([...page.useProgress.getState().done]).toEqual(['idempotency'])
  expect(page.useCourseOffer.getState().open).toBe(false)
})
