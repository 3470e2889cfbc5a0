import type { WrongSolutions } from '../../wrong-solutions.ts'

export default {
  'replays a key whatever its arguments': {
    fails: 'conflict',
    edits: [['earlier?.args === args', 'earlier']],
  },
  'remembers a call only once it has ended': {
    fails: 'concurrent',
    edits: [
      ['const once: Guard = (', 'const once: Guard = async ('],
      ['const outcome = next()', 'const outcome = next()\n  await outcome'],
    ],
  },
} satisfies WrongSolutions
