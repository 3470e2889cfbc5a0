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
  'pages with OFFSET': {
    fails: 'repeatable',
    edits: [
      ['WHERE ability_name > $2 ORDER', 'ORDER'],
      ['LIMIT $1`', 'LIMIT $1 OFFSET $2`'],
      ['[limit + 1, cursor]', '[limit + 1, Number(cursor)]'],
      ['items.at(-1)?.name', 'String(Number(cursor) + limit)'],
    ],
  },
  'always gives the first page': {
    fails: 'repeatable',
    edits: [['[limit + 1, cursor]', "[limit + 1, '']"]],
  },
  'sorts only for some limits': {
    fails: 'ordered',
    edits: [[' ORDER BY name', " ORDER BY name ${[3, 20].includes(limit) ? 'ASC' : 'DESC'}"]],
  },
  'gives a cursor after the last page': {
    fails: 'complete',
    edits: [['rows.length > limit', 'rows.length >= limit']],
  },
} satisfies WrongSolutions
