import { afterEach, describe, expect, test } from 'vitest'
import { build, course, playground } from './lessons-page.ts'

const WRONG = import.meta.glob<string>('../../src/lessons/*/*/wrong*.ts', {
  eager: true,
  import: 'default',
  query: '?raw',
})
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
    const wrong = Object.entries(WRONG).filter(([path]) => path.includes(`${lesson.folder.slice(1)}/`))

    test('has a plausible wrong solution', () => expect(wrong).not.toEqual([]))

    for (const [path, code] of wrong)
      test(`fails with ${path.split('/').at(-1)}`, async ({ annotate }) => {
        await open(lesson)
        await runCode(code)
        const [first] = failedProbes(lesson)
        expect(first).toBeDefined()
        await annotate(`Expected ${first.expected}. Got ${first.got}`)
      })
  })
