import type { RightSolutions } from '../../wrong-solutions.ts'

export default {
  'has an opaque cursor': [
    ['[limit + 1, cursor]', "[limit + 1, cursor ? JSON.parse(cursor).after : '']"],
    ['items.at(-1)?.name : null', 'JSON.stringify({ after: items.at(-1)?.name }) : undefined'],
  ],
} satisfies RightSolutions
