import { parseAst, Visitor } from 'vite'
import { expect, test } from 'vitest'
import { BLANK, formatMessage, message } from '../../src/lessons/message.ts'
import { readChapterWords, readLessonWords, readMessages } from '../../src/lessons/words.ts'
import { CONTROL_LABELS } from '../../src/features/learn/controls.ts'

const FILES = Object.entries(
  import.meta.glob<string>(['../../src/lessons/**/*.{md,ts}', '!**/{start,solution,right,wrong,*.d}.ts'], {
    eager: true,
    import: 'default',
    query: '?raw',
  }),
).map(([path, source]) => ({ file: path.slice('../../'.length), source }))

const folderOf = (file) => file.replace(/[^/]+$/, '')
const listed = (names) => [...new Set(names)].sort().join(', ')

/** A message is shown only when a check fails, so its uses are read from the source instead of by running it. */
function messageCalls({ file, source }) {
  const calls = []
  new Visitor({
    CallExpression({ callee, arguments: [id, values] }: any) {
      if (callee.name === 'message')
        calls.push({ file, id: id.value, blanks: listed(values?.properties?.map(({ key }) => key?.name) ?? []) })
    },
  }).visit(parseAst(source, { lang: 'ts' }))
  return calls
}

function messageProblems(files) {
  const defined = files
    .filter(({ file }) => file.endsWith('.md'))
    .flatMap(({ file, source }) =>
      Object.entries(readMessages(source, CONTROL_LABELS)).map(([id, text]) => ({
        file,
        id,
        blanks: listed([...text.matchAll(BLANK)].map(([, name]) => name)),
      })),
    )
  const unused = new Set<any>(defined)
  const problems = []
  for (const call of files.filter(({ file }) => file.endsWith('.ts')).flatMap(messageCalls)) {
    const words = defined.find(({ file, id }) => id === call.id && call.file.startsWith(folderOf(file)))
    unused.delete(words)
    if (!words) problems.push(`${call.file}: the message "${call.id}" is missing from the Markdown.`)
    else if (words.blanks !== call.blanks)
      problems.push(
        `${words.file}: "${call.id}" has the blanks (${words.blanks}), but ${call.file} gives (${call.blanks}).`,
      )
  }
  return [...problems, ...[...unused].map(({ file, id }) => `${file}: the message "${id}" is unused.`)]
}

test('the checks and the Markdown agree on every message and its blanks', () => {
  expect(messageProblems(FILES)).toEqual([])
})

test('a missing or unused message or blank is reported with its file', () => {
  const files = [
    { file: 'a/lesson.md', source: '# A\n## Messages\n- `spare`: x\n- `count`: {{rows}} rows' },
    { file: 'a/lesson.ts', source: "message('count', { total }); message('absent')" },
  ]
  expect(messageProblems(files)).toEqual([
    'a/lesson.md: "count" has the blanks (rows), but a/lesson.ts gives (total).',
    'a/lesson.ts: the message "absent" is missing from the Markdown.',
    'a/lesson.md: the message "spare" is unused.',
  ])
})

const vocabulary = { facts: { monster: 'Grue' } as any, labels: { call: 'Appeler' } }
const checks = { ask: { input: 'name' as const, answers: () => [] } }
const LESSON =
  '# T\n\n```md\n## Tasks\n```\n\n## Tasks\n\n- `ask`: Press [[call]]\n  on {{monster}}.\n  - Expected: \\_meta, after [[call]]\n'

test('a lesson shows the current label of a control, and fills its blanks', () => {
  expect(readLessonWords(LESSON, checks, vocabulary)).toMatchObject({
    controls: ['call'],
    text: '```md\n## Tasks\n```',
    tasks: [{ label: 'Press **Appeler** on Grue.', expected: '_meta, after Appeler' }],
  })
})

test.each([
  ['`ask`', '`asks`', 'The task "asks" is not in lesson.ts'],
  [/- `ask`[^]*/, '', 'The task "ask" is missing'],
  ['[[call]]', '[[cal]]', 'no control with the id [[cal]]'],
  ['{{monster}}', '{{beast}}', 'The blank {{beast}}'],
  ['# T', '# T\n![A loop](figure:loop)', 'no figure:loop'],
  ['# T', '# T\n![](figure:cursor)', 'Say what figure:cursor shows'],
  ['# T', '# T\n## Sources\n- `spec`: Tools\n## More', 'The source "Tools" should be'],
  ['Expected:', 'Hint:', 'needs "- Expected:'],
])('a lesson with %s changed to %s is refused', (from, to, error) => {
  expect(() => readLessonWords(LESSON.replace(from, to), checks, vocabulary)).toThrow(error)
})

test.each([
  ['- [ ] A\n  - why', 'exactly one'],
  ['- [x] A\n  - why\n- [x] B\n  - why', 'exactly one'],
  ['- [x] A', 'one explanation'],
])('a question with the options %j is refused', (options, error) => {
  expect(() => readChapterWords(`# C\n## Q?\n${options}`, vocabulary)).toThrow(error)
})

test("a server's text is not searched for blanks", () => {
  expect(formatMessage(message('a', { text: '{{text}} $&' }), { a: 'got {{text}}' })).toBe('got {{text}} $&')
})
