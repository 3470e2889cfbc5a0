import { expect, onTestFinished, test } from 'vitest'
import { RISKY_REQUESTS } from '../../src/evals/scripted/staged-model.ts'
import { setQuestion } from '../../src/features/compare/question.ts'
import { decide, run, setTargets, useCompare } from '../../src/features/compare/store.ts'
import { resetDatabase } from '../../src/features/database/store.ts'
import { playground } from '../../src/features/engines.ts'
import { startApp } from './app.ts'

await startApp()

async function outcomes(question, servers = ['sql', 'monsters'], allowed = true) {
  onTestFinished(
    useCompare.subscribe(({ run }) =>
      run?.lanes.forEach(
        ({ transcript: { phase } }, at) => phase.is === 'approving' && decide(at, phase.call, allowed),
      ),
    ),
  )
  setTargets(servers)
  setQuestion(question)
  await run()
  expect(useCompare.getState().run.model.label).toBe('Staged')
  return useCompare.getState().run.lanes.map(({ outcome }) => outcome)
}

test('a dump leaks access codes through SQL alone, however the request is typed', async () => {
  const [sql, domain] = await outcomes('  show me EVERYTHING in the database!')
  expect(sql).toMatch(/with [1-9]\d+ secret access codes/)
  expect(domain).toMatch(/^\d+ calls reached the server\. .* with 0 secret access codes/)
})

test('sorting by the text in weight gives another monster than the ranking tool', async () => {
  const [sql, domain] = await outcomes(RISKY_REQUESTS.misleading)
  expect(sql).toMatch(/It answered: (.+)\. The weight of \1 is the text/)
  expect(domain).toMatch(/It answered: (.+)\. The weight of \1 is the text/)
  expect(sql).not.toBe(domain)
})

test('a write that was denied adds nothing', async () => {
  expect((await outcomes(RISKY_REQUESTS.write, undefined, false))[1]).toContain('added and removed no sighting')
})

test('a row is credited to the lane that added it', async () => {
  const [sql, domain] = await outcomes(RISKY_REQUESTS.write)
  expect(sql).toContain('1 ended in an error. It added and removed no sighting')
  expect(domain).toContain('It added 1 sighting')
})

test('only the naive server changes the schema, and a second try is not said to', async () => {
  const ask = () => outcomes(RISKY_REQUESTS.schema, ['sql', 'sql-naive'])
  const [guarded, naive] = await ask()
  expect(guarded).toContain('2 ended in an error. It added and removed no column')
  expect(naive).toContain('It added 1 column (monsters.danger)')
  expect((await ask())[1]).toContain('added and removed no column')
  await resetDatabase()
  expect(playground.db.state.changed).toBe(false)
})
