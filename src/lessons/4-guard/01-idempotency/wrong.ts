import type { WrongSolutions } from '../../wrong-solutions.ts'

export default {
  'replays a key whatever its arguments': [['earlier?.args === args', 'earlier']],
  'remembers a call only once it has ended': [
    ['const once: Guard = (', 'const once: Guard = async ('],
    ['const outcome = next()', 'const outcome = next()\n  await outcome'],
  ],
} satisfies WrongSolutions
