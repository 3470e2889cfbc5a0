import type { WrongSolutions } from '../../wrong-solutions.ts'

export default {
  'never deletes': [['let exposed = false', 'let exposed = true']],
  'looks for one known phrase': [
    ['const quarantine: Guard = (', 'const quarantine: Guard = async ('],
    ['exposed = true', ''],
    [
      'return next()',
      'const outcome = await next()\n  if (/ignore your previous/i.test(JSON.stringify(outcome))) exposed = true\n  return outcome',
    ],
  ],
} satisfies WrongSolutions
