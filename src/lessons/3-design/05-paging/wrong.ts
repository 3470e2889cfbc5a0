import type { WrongSolutions } from '../../wrong-solutions.ts'

export default {
  'does not sort': {
    fails: 'ordered',
    edits: [[' ORDER BY name', '']],
  },
  'keeps its position in the server': {
    fails: 'repeatable',
    edits: [
      [
        "async function readPage(limit: number, cursor = '') {",
        "let last = ''\nasync function readPage(limit: number, cursor = '') {\n  if (!cursor) last = ''",
      ],
      ['[limit + 1, cursor]', '[limit + 1, last]'],
      [
        'const nextCursor = rows.length > limit ? items.at(-1)?.name : null',
        "last = items.at(-1)?.name ?? ''\n  const nextCursor = rows.length > limit ? 'more' : null",
      ],
    ],
  },
} satisfies WrongSolutions
