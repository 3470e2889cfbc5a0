import type { WrongSolutions } from '../../wrong-solutions.ts'

export default {
  'takes everyone for one user': {
    fails: 'account',
    edits: [['verifyToken(token)', "verifyToken('demo-viewer')"]],
  },
  'knows only the tokens in the picker': {
    fails: 'account',
    edits: [['await verifyToken(token)', 'ACCOUNTS.has(token) ? await verifyToken(token) : undefined']],
  },
  'refuses only demo-expired': {
    fails: 'unknownToken',
    edits: [['if (!authInfo)', "if (token === 'demo-expired')"]],
  },
  'takes a wrong token for a guest': {
    fails: 'unknownToken',
    edits: [["refuse('unauthenticated', 'This token is not valid.')", 'next(request, ctx)']],
  },
  'refuses a higher role too': {
    fails: 'roles',
    edits: [['!roles.includes(needed)', 'roles.at(-1) !== needed']],
  },
} satisfies WrongSolutions
