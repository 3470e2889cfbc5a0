import { afterEach, describe, expect, test } from 'vitest'
import { spoil, type WrongSolutions } from '../../src/lessons/wrong-solutions.ts'
import * as build from '../../src/features/build/store.ts'
import * as course from '../../src/features/learn/course.ts'
import { perform } from '../../src/features/scene/steps.ts'
import { startApp } from './app.ts'

const playground = await startApp()
const WRONG = import.meta.glob<WrongSolutions>('../../src/lessons/*/*/wrong.ts', { eager: true, import: 'default' })
const { CHAPTERS, enter, markAt, useWork, workOn } = course
const lessons = CHAPTERS.flatMap((chapter) => chapter.lessons)
const BLANK = /\{\{\w+\}\}/

let visit
afterEach(() => visit?.leave())

async function open(lesson) {
  visit?.leave()
  useWork.setState({}, true)
  visit = enter(lesson)
  await visit.settled()
}

async function runCode(code) {
  build.editCode(code)
  const started = await build.run()
  expect(started, JSON.stringify(build.useBuild.getState().problems)).toBe(true)
  await visit.settled()
}

const marksOf = (lesson) => lesson.tasks.map(({ label }, place) => ({ label, ...markAt(workOn(lesson), place) }))
const unmet = (lesson) => marksOf(lesson).filter(({ is }) => is !== 'passed')
const failedProbes = (lesson) => marksOf(lesson).filter(({ is }, at) => is === 'failed' && lesson.tasks[at].probe)

test('every lesson folder is in a chapter, under an id of its own', () => {
  expect(lessons).toHaveLength(Object.keys(import.meta.glob('../../src/lessons/*/*/lesson.ts')).length)
  expect(new Set([build.PLAYGROUND, 'ending', ...lessons.map(({ id }) => id)]).size).toBe(lessons.length + 2)
})

test.each(CHAPTERS)('the questions of $id have one right answer each, and explain every option', ({ questions }) => {
  expect(questions.length).toBeGreaterThan(0)
  expect(JSON.stringify(questions)).not.toMatch(BLANK)
  for (const { options } of questions) {
    expect(options.filter(({ right }) => right)).toHaveLength(1)
    for (const { why } of options) expect(why).not.toBe('')
  }
})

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
])('in %s, turning `%s` into `%s` fails, and says why', async (id, right, slip, place, why) => {
  const lesson = lessonCalled(id)
  await open(lesson)
  await runCode(lesson.code.solution.replace(right, slip))
  expect(markAt(workOn(lesson), place)).toMatchObject({ is: 'failed', got: expect.stringContaining(why) })
})

test.each([
  ['transports', 1, ['Mcp-Name', 'the mcp-name header'], ['mcp-method', 'mcp-method or mcp-name']],
  ['transports', 2, ['401 Unauthorized', 'HTTP 401.'], ['not 401', '401 403', '4010']],
  ['logs-and-traces', 1, ['4 rows', '4'], ['3 4', '3']],
  ['logs-and-traces', 2, ['The authorize guard', 'authorize()'], ['the guard', 'authenticate authorize']],
])('in %s, answer %i may echo the question, but not hedge', async (id, place, right, wrong) => {
  const lesson = lessonCalled(id)
  await open(lesson)
  await visit.solve()
  const passes = (typed) => (visit.answer(place, typed), markAt(workOn(lesson), place).is === 'passed')
  expect([...right, ...wrong].filter(passes)).toEqual(right)
})

test('the data can be restored on a later visit than the one that broke it', async () => {
  const lesson = lessonCalled('break-out')
  await open(lesson)
  for (const step of lesson.solution.slice(0, -1)) await perform(step)
  visit.leave()
  visit = enter(lesson)
  await visit.settled()
  expect(unmet(lesson)).toHaveLength(1)
  await perform({ do: 'reset' })
  await visit.settled()
  expect(unmet(lesson)).toEqual([])
})

test('a server that answers with an error is not ready to take home', async () => {
  const lesson = lessonCalled('take-it-home')
  await open(lesson)
  await perform({ do: 'run' })
  await perform({ do: 'call', server: 'mine', tool: 'getMonsterByName', args: { name: 'Nobody' } })
  await visit.settled()
  expect(markAt(workOn(lesson), 0)).toMatchObject({ is: 'failed', got: expect.stringContaining('No such monster') })
})

for (const lesson of lessons)
  describe(lesson.id, () => {
    test('is short, has hints, and leaves no placeholder open', () => {
      expect(lesson.title).not.toBe('')
      expect(lesson.text.split(/\s+/).filter((word) => /\w/.test(word)).length).toBeLessThan(250)
      expect(lesson.hints.length).toBeGreaterThan(0)
      expect(JSON.stringify({ ...lesson, code: undefined })).not.toMatch(BLANK)
    })

    test('fails at the start, and passes with the solution', async () => {
      await open(lesson)
      expect(unmet(lesson)).toHaveLength(lesson.tasks.length)
      if (lesson.code) {
        await runCode(lesson.code.start)
        expect(failedProbes(lesson)).not.toEqual([])
      }
      await visit.solve()
      expect(workOn(lesson).problem).toBeUndefined()
      expect(unmet(lesson)).toEqual([])
      expect(playground.db.state.changed, 'the data is left whole').toBe(false)
    })

    if (!lesson.code) return
    const wrong = Object.entries(WRONG[`../../src/lessons${lesson.folder.slice(1)}/wrong.ts`] ?? {})

    test('has a plausible wrong solution', () => expect(wrong).not.toEqual([]))

    for (const [fault, replacements] of wrong)
      test(`fails with a solution that ${fault}`, async ({ annotate }) => {
        await open(lesson)
        await runCode(spoil(lesson.code.solution, replacements))
        const [first] = failedProbes(lesson)
        expect(first).toBeDefined()
        await annotate(`Expected ${first.expected}. Got ${first.got}`)
      })
  })
