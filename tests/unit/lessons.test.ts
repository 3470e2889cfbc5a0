import { afterEach, describe, expect, test } from 'vitest'
import { applyEdits, type WrongSolutions } from '../../src/lessons/wrong-solutions.ts'
import * as build from '../../src/features/build/store.ts'
import { CHAPTERS } from '../../src/features/learn/course.ts'
import { openLesson } from '../../src/features/learn/session.ts'
import { resultAt, useLessonStates, stateOf } from '../../src/features/learn/store.ts'
import { perform } from '../../src/features/scene/steps.ts'
import { startApp } from './app.ts'

const playground = await startApp()
const WRONG = import.meta.glob<WrongSolutions>('../../src/lessons/*/*/wrong.ts', { eager: true, import: 'default' })
const lessons = CHAPTERS.flatMap((chapter) => chapter.lessons)

let session
afterEach(() => session?.close())

async function open(lesson) {
  session?.close()
  useLessonStates.setState({}, true)
  session = openLesson(lesson)
  await session.settled()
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
  expect(new Set([build.PLAYGROUND, 'ending', ...lessons.map(({ id }) => id)]).size).toBe(lessons.length + 2)
})

test.each(CHAPTERS)('$id has questions', ({ questions }) => expect(questions).not.toEqual([]))

const lessonCalled = (id) => lessons.find((lesson) => lesson.id === id)

test.each([
  ['first-tool', 'return reply(JSON', 'reply(JSON', 1, 'Is a return missing?'],
  ['first-tool', 'JSON.stringify(monster)', 'monster', 1, 'text is not a string (it is: object)'],
  ['first-tool', 'await findMonster', 'await findMonstr', 2, 'findMonstr is not defined'],
  ['first-tool', '`No monster is called ${name}.`', "'…'", 2, '…'],
  ['narrow-verbs', 'Get the weakness of one monster', 'Run any SQL', 1, 'Run any SQL'],
  ['narrow-verbs', 'const rows', 'const { rows }', 2, 'an error'],
  ['paging', '[limit + 1, cursor]', '[limit + 1]', 0, 'one value for each $ number'],
  ['idempotency', 'return outcome', '', 0, 'Is a return missing?'],
  ['scope-and-redaction', 'return answer(JSON', 'return (JSON', 0, 'a guard returned plain data'],
  ['rate-limits', ' / 1000', '', 1, 'Try again in'],
])('in %s, turning `%s` into `%s` fails, and says why', async (id, right, slip, index, why) => {
  const lesson = lessonCalled(id)
  await open(lesson)
  await runCode(lesson.code.solution.replace(right, slip))
  expect(resultAt(stateOf(lesson), index)).toMatchObject({ is: 'failed', got: expect.stringContaining(why) })
})

test.each([
  ['transports', 1, ['Mcp-Name', 'the mcp-name header'], ['mcp-method', 'mcp-method or mcp-name']],
  ['transports', 2, ['401 Unauthorized', 'HTTP 401.'], ['not 401', '401 403', '4010']],
  ['logs-and-traces', 1, ['4 rows', '4'], ['3 4', '3']],
  ['logs-and-traces', 2, ['The authorize guard', 'authorize()'], ['the guard', 'authenticate authorize']],
])('in %s, answer %i may echo the question, but not hedge', async (id, index, right, wrong) => {
  const lesson = lessonCalled(id)
  await open(lesson)
  await session.solve()
  const passes = (typed) => (session.answer(index, typed), resultAt(stateOf(lesson), index).is === 'passed')
  expect([...right, ...wrong].filter(passes)).toEqual(right)
})

test('the data can be restored after the lesson was closed and opened again', async () => {
  const lesson = lessonCalled('break-out')
  await open(lesson)
  for (const step of lesson.solution.slice(0, -1)) await perform(step)
  session.close()
  session = openLesson(lesson)
  await session.settled()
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

for (const lesson of lessons)
  describe(lesson.id, () => {
    test('is short, and has hints', () => {
      expect(lesson.text.split(/\s+/).filter((word) => /\w/.test(word)).length).toBeLessThan(250)
      expect(lesson.hints.length).toBeGreaterThan(0)
    })

    test('fails at the start, and passes with the solution', async () => {
      await open(lesson)
      expect(unmet(lesson)).toHaveLength(lesson.tasks.length)
      if (lesson.code) {
        await runCode(lesson.code.start)
        expect(failedProbes(lesson)).not.toEqual([])
      }
      await session.solve()
      expect(stateOf(lesson).problem).toBeUndefined()
      expect(unmet(lesson)).toEqual([])
      expect(playground.db.state.changed, 'the data is left whole').toBe(false)
    })

    if (!lesson.code) return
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
