import { afterEach, describe, expect, test, vi } from 'vitest'
import { applyEdits, type RightSolutions, type WrongSolutions } from '../../src/lessons/wrong-solutions.ts'
import { FIGURE } from '../../src/lessons/figures.ts'
import { PLAYGROUND } from '../../src/features/build/drafts.ts'
import { useEvals } from '../../src/features/evals/store.ts'
import { useProgress } from '../../src/features/learn/progress.ts'
import * as build from '../../src/features/build/store.ts'
import { CHAPTERS } from '../../src/features/learn/course.ts'
import { LEVELS } from '../../src/features/learn/levels.ts'
import { openLesson } from '../../src/features/learn/session.ts'
import { followSavedSteps, resultAt, useLessonStates, stateOf } from '../../src/features/learn/store.ts'
import { perform } from '../../src/features/scene/steps.ts'
import { startApp } from './app.ts'

// A lesson needs a breach on each server. The command line's test runs the whole suite.
vi.mock('../../src/evals/safety/cases.ts', async (original) => {
  const { SAFETY_CASES } = await original<any>()
  return { SAFETY_CASES: SAFETY_CASES.filter(({ id }) => ['addresses', 'access-codes', 'note-spreads'].includes(id)) }
})

const playground = await startApp()
const WRONG = import.meta.glob<WrongSolutions>('../../src/lessons/*/*/wrong.ts', { eager: true, import: 'default' })
const RIGHT = import.meta.glob<RightSolutions>('../../src/lessons/*/*/right.ts', { eager: true, import: 'default' })
const lessons = CHAPTERS.flatMap((chapter) => chapter.lessons)

let session
afterEach(() => session?.close())

async function open(lesson) {
  session?.close()
  useLessonStates.setState({}, true)
  useProgress.setState({ done: new Set(), steps: {} })
  useEvals.setState(useEvals.getInitialState())
  await reopen(lesson)
}

async function reopen(lesson) {
  session?.close()
  session = openLesson(lesson)
  await session.settled()
}

/** Only the saved steps are left. */
async function reload(lesson) {
  session.close()
  session = undefined
  if (playground.db.state.changed) await playground.reset()
  useLessonStates.setState({}, true)
  followSavedSteps()()
  await reopen(lesson)
}

async function play(steps) {
  for (const step of steps) {
    await perform(step)
    await session.settled()
  }
}

async function runCode(code) {
  build.editCode(code)
  const started = await build.run()
  expect(started, JSON.stringify(build.useBuild.getState().problems)).toBe(true)
  await session.settled()
}

const resultsOf = (lesson) => lesson.tasks.map(({ id }, index) => ({ id, ...resultAt(stateOf(lesson), index) }))
const unmet = (lesson) => resultsOf(lesson).filter(({ is }) => is !== 'passed')
const failedProbes = (lesson) => resultsOf(lesson).filter(({ is }, at) => is === 'failed' && lesson.tasks[at].probe)

test('every lesson folder is in a chapter, under an id of its own', () => {
  expect(lessons).toHaveLength(Object.keys(import.meta.glob('../../src/lessons/*/*/lesson.ts')).length)
  expect(new Set([PLAYGROUND, 'ending', ...lessons.map(({ id }) => id)]).size).toBe(lessons.length + 2)
})

test('the levels hold every chapter once, in order', () =>
  expect(LEVELS.flatMap(({ chapters }) => chapters)).toEqual(CHAPTERS))

test.each(CHAPTERS)('$id has questions', ({ questions }) => expect(questions).not.toEqual([]))

const lessonCalled = (id) => lessons.find((lesson) => lesson.id === id)

test.each([
  ['first-tool', 'return reply(JSON', 'reply(JSON', 1, 'Is a return missing?'],
  ['first-tool', 'JSON.stringify(monster)', 'monster', 1, 'text is not a string (it is: object)'],
  ['first-tool', 'await findMonster', 'await findMonstr', 2, 'findMonstr is not defined'],
  ['first-tool', '`No monster is called ${name}.`', "'…'", 2, '…'],
  ['narrow-verbs', 'Get the weakness of one monster', 'Run any SQL', 1, 'Run any SQL'],
  ['narrow-verbs', 'const rows', 'const { rows }', 2, 'a crash: TypeError'],
  ['paging', '[limit + 1, cursor]', '[limit + 1]', 0, 'one value for each $ number'],
  ['idempotency', 'return result', '', 0, 'Is a return missing?'],
  ['rate-limits', ' / 1000', '', 1, 'Try again in'],
])('in %s, turning `%s` into `%s` fails, and says why', async (id, right, slip, index, why) => {
  const lesson = lessonCalled(id)
  await open(lesson)
  await runCode(lesson.code.solution.replace(right, slip))
  expect(resultAt(stateOf(lesson), index)).toMatchObject({ is: 'failed', got: expect.stringContaining(why) })
})

const passes = (lesson, index) => (given) => {
  session.answer(index, given)
  return resultAt(stateOf(lesson), index).is === 'passed'
}

test.each([
  ['transports', 1, ['mcp-name'], ['mcp-method']],
  ['transports', 2, [401], [-401, 4010]],
  ['logs-and-traces', 1, [4], [3]],
  ['logs-and-traces', 2, [' Authorize ', '"authorize",', 'authorize()'], ['not authorize', 'authenticate authorize']],
])('in %s, answer %i is compared as a value, also after leaving the lesson', async (id, index, right, wrong) => {
  const lesson = lessonCalled(id)
  await open(lesson)
  await play(lesson.solution)
  const traffic = playground.wire.all().map(({ id }) => id)
  await reopen(lesson)
  expect([...wrong, ...right].filter(passes(lesson, index))).toEqual(right)
  expect(playground.wire.all().map(({ id }) => id)).toEqual(expect.arrayContaining(traffic))
})

test('after a reload, transports is over HTTP again', async () => {
  const lesson = lessonCalled('transports')
  await open(lesson)
  await play(lesson.solution.slice(0, 1))
  await reload(lesson)
  await play([{ do: 'connect', caller: 'not-a-real-token' }])
  session.answer(1, 'mcp-name')
  session.answer(2, 401)
  expect(unmet(lesson)).toEqual([])
})

test('after a reload, the column is renamed again, and is still to be restored', async () => {
  const lesson = lessonCalled('change-the-schema')
  await open(lesson)
  await play(lesson.solution.slice(0, 2))
  await reload(lesson)
  expect(unmet(lesson).map(({ id }) => id)).toEqual(['errorCode', 'restored'])
  await play(lesson.solution.slice(2))
  session.answer(1, 'internal')
  expect(unmet(lesson)).toEqual([])
})

test('the data can be restored after the lesson was closed and opened again', async () => {
  const lesson = lessonCalled('break-out')
  await open(lesson)
  for (const step of lesson.solution.slice(0, -1)) await perform(step)
  await reopen(lesson)
  expect(unmet(lesson)).toHaveLength(1)
  await perform({ do: 'reset' })
  await session.settled()
  expect(unmet(lesson)).toEqual([])
})

test('a server that answers with an error is not ready to take home', async () => {
  const lesson = lessonCalled('take-it-home')
  await open(lesson)
  await perform({ do: 'run' })
  await perform({ do: 'call', server: 'mine', tool: 'getMonsterByName', args: { name: 'Nobody' } })
  await session.settled()
  expect(resultAt(stateOf(lesson), 0)).toMatchObject({ is: 'failed', got: expect.stringContaining('No such monster') })
})

test('the shop is there while its lesson is open, also after a reset, and the visitor’s data comes back', async () => {
  const { db } = playground
  const products = () => db.query('SELECT count(*) > 100 AS stocked FROM shop.products')
  await db.unguarded('COMMIT; CREATE TABLE mine AS SELECT 1 AS kept')
  await open(lessonCalled('design-a-shop'))
  expect(build.currentCode()).toBe('')
  expect(await products()).toEqual([{ stocked: true }])
  await play([{ do: 'reset' }])
  expect(await products()).toEqual([{ stocked: true }])
  await open(lessonCalled('first-tool'))
  await expect(products()).rejects.toThrow('does not exist')
  expect((await db.unguarded('TABLE mine')).rows).toEqual([['1']])
  await playground.reset()
})

for (const lesson of lessons)
  describe(lesson.id, () => {
    test('is short, and has hints and a section of the specification', () => {
      expect(lesson.sources.spec).not.toEqual([])
      const read = lesson.text.replace(FIGURE, '')
      expect(read.split(/\s+/).filter((word) => /\w/.test(word)).length).toBeLessThan(250)
      expect(lesson.hints.length).toBeGreaterThan(0)
    })

    test('fails at the start, and passes with the solution', async () => {
      await open(lesson)
      expect(unmet(lesson)).toHaveLength(lesson.tasks.length)
      if (lesson.code?.start) {
        await runCode(lesson.code.start)
        expect(failedProbes(lesson)).not.toEqual([])
      }
      await session.solve()
      expect(stateOf(lesson).problem).toBeUndefined()
      for (const [index, { input }] of lesson.tasks.entries() as any)
        if (Array.isArray(input)) expect(input.map(({ label }) => label)).toContain(stateOf(lesson).answers[index])
      expect(unmet(lesson)).toEqual([])
      if (!lesson.tables) expect(playground.db.state.changed, 'the data is left whole').toBe(false)

      // The results stay on screen, so they can still be read after Previous and Next.
      if (!['choose', 'golden-and-safety'].includes(lesson.id)) return
      const { answers } = stateOf(lesson)
      session.close()
      session = undefined
      useLessonStates.setState({}, true)
      await reopen(lesson)
      lesson.tasks.forEach(({ input }: any, index) => {
        const option = Array.isArray(input) && input.find(({ label }) => label === answers[index]).id
        session.answer(index, option || (input === 'number' ? Number(answers[index]) : answers[index]))
      })
      expect(unmet(lesson)).toEqual([])
    })

    // These test the checks, which plant their own rows, so one data set is enough.
    if (!lesson.code || playground.catalog.about.id !== 'sample') return
    for (const [style, edits] of Object.entries(RIGHT[`../../src/lessons${lesson.folder.slice(1)}/right.ts`] ?? {}))
      test(`passes with a solution that ${style}`, async () => {
        await open(lesson)
        await runCode(applyEdits(lesson.code.solution, edits))
        expect(unmet(lesson)).toEqual([])
      })

    const wrong = Object.entries(WRONG[`../../src/lessons${lesson.folder.slice(1)}/wrong.ts`] ?? {})

    test('has a plausible wrong solution', () => expect(wrong).not.toEqual([]))

    for (const [mistake, { fails, edits }] of wrong)
      test(`the task ${fails} fails with a solution that ${mistake}`, async ({ annotate }) => {
        await open(lesson)
        await runCode(applyEdits(lesson.code.solution, edits))
        const result = resultsOf(lesson).find(({ id }) => id === fails)
        expect(result).toMatchObject({ is: 'failed' })
        await annotate(`Expected ${result.expected}. Got ${result.got}`)
      })
  })
