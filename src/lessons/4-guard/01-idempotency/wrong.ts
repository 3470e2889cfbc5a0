import type { WrongSolutions } from '../../wrong-solutions.ts'

export default {
  'gives a constant answer': {
    fails: 'retry',
    edits: [['const result = next(request, ctx)', "const result = Promise.resolve(reply({ data: { id: 's_1' } }))"]],
  },
  'knows only the key of the example': {
    fails: 'retry',
    edits: [['key === undefined', "key !== 'first'"]],
  },
  'replays a key whatever its arguments': {
    fails: 'conflict',
    edits: [['earlier?.args === args', 'earlier']],
  },
  'remembers a call only once it has ended': {
    fails: 'concurrent',
    edits: [
      ['const once: Middleware = (', 'const once: Middleware = async ('],
      ['const result = next(request, ctx)', 'const result = next(request, ctx)\n  await result'],
    ],
  },
} satisfies WrongSolutions
