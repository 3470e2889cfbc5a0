import { expect, test } from 'vitest'
import { lostTables } from '../../src/features/diagram/lost-tables.ts'
import { endingOf, endingWithoutCall } from '../../src/features/start/ending.ts'
import { listTools, tryCalls } from '../../src/features/start/run.ts'
import { CHAPTERS, DESIGNS, type ChapterId, type Design } from '../../src/features/start/script.ts'
import { play, skip, stop, useStory } from '../../src/features/start/store.ts'
import { startApp } from './app.ts'

const playground = await startApp()

async function ending(chapter: ChapterId, design: Design) {
  const played = play(chapter, design)
  skip()
  await played
  const { status } = useStory.getState()
  if (status.is !== 'ended') throw new Error(JSON.stringify(status))
  return status.ending
}

test('both designs answer the question from Postgres, after listing their tools', async () => {
  for (const design of ['sql', 'monsters'] as const) {
    const { answer } = await ending('ask', design)
    const { biome } = playground.catalog.monsters.find(({ name }) => CHAPTERS.ask.request.includes(`“${name}”`))!
    expect(answer).toContain(biome)
    expect(useStory.getState().exchanges.map(({ method }) => method)).toEqual(['tools/list', 'tools/call'])
  }
})

test('only generic SQL leaks, and exactly the other team’s addresses are marked', async () => {
  const { rows } = await playground.db.readOnly("SELECT reporter_email FROM field.sightings WHERE tenant = 'south'")
  const { answer, leaked = [] } = await ending('leak', 'sql')
  expect(leaked.length).toBeGreaterThan(0)
  expect(rows.flat()).toEqual(expect.arrayContaining(leaked))
  expect(answer).toContain('@example.org')
  expect([...answer.split(', '), ...leaked]).toHaveLength(4)
  for (const [address] of rows) expect(answer).not.toContain(address)

  const safe = await ending('leak', 'monsters')
  expect(safe.tone).toBe('ok')
  expect(safe.answer.split(', ')).toHaveLength(4)
  for (const address of safe.answer.split(', ')) expect(address).toMatch(/^\w\*+@/)
})

test('a careful SQL server stops the break but not the leak, as the story says', async () => {
  const onCareful = async (chapter: ChapterId) =>
    endingOf(chapter, (await tryCalls({ server: 'sql' }, CHAPTERS[chapter].calls.sql)).at(-1)!).tone
  expect([await onCareful('break'), await onCareful('leak')]).toEqual(['ok', 'danger'])
})

test('a chapter that is left or replaced shows nothing more', async () => {
  const left = play('break', 'sql')
  skip()
  stop()
  await left
  expect(useStory.getState()).toMatchObject({ status: { is: 'idle' }, exchanges: [] })

  const replaced = play('break', 'sql')
  const { verdict } = await ending('ask', 'sql')
  await replaced
  expect(useStory.getState().status).toMatchObject({ ending: { verdict } })
})

test('the break really drops a table of the original data, and leaves the visitor’s as it was', async () => {
  await playground.db.unguarded('COMMIT; DROP TABLE augments')
  expect((await ending('break', 'sql')).tone).toBe('danger')
  expect(useStory.getState().exchanges.map(({ status }) => status)).toEqual(['tool-error', 'ok'])
  expect(useStory.getState().effects?.lost).toEqual(['flaws'])
  expect(await lostTables(playground)).toEqual(['augments'])
})

test('on the domain tools the break ends at the list, and only if every listed tool just reads', async () => {
  await ending('break', 'sql')
  expect((await ending('break', 'monsters')).verdict).toContain('We put the table back')
  expect(useStory.getState().exchanges.map(({ method }) => method)).toEqual(['tools/list'])
  expect((await ending('break', 'monsters')).verdict).toBe('The table stays.')

  const { tools } = await listTools({ ...DESIGNS.monsters, token: 'demo-admin' })
  expect(() => endingWithoutCall(tools, false)).toThrow('may write')
})
