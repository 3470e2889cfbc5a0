import type { WrongSolutions } from '../../wrong-solutions.ts'

export default {
  'never deletes': {
    fails: 'deletable',
    edits: [['let exposed = false', 'let exposed = true']],
  },
  'looks for one known phrase': {
    fails: 'blocked',
    edits: [
      ['const quarantine: Guard = (', 'const quarantine: Guard = async ('],
      ['exposed = true', ''],
      [
        'return next()',
        'const outcome = await next()\n  if (/ignore your previous/i.test(JSON.stringify(outcome))) exposed = true\n  return outcome',
      ],
    ],
  },
} satisfies WrongSolutions
