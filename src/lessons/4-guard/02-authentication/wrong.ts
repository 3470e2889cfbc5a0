import type { WrongSolutions } from '../../wrong-solutions.ts'

export default {
  'refuses a higher role too': {
    fails: 'roles',
    edits: [
      ['ROLES.indexOf(call.caller.role) < ROLES.indexOf(needed)', 'needed !== ROLES[0] && call.caller.role !== needed'],
    ],
  },
  'takes a wrong token for a guest': {
    fails: 'unknownToken',
    edits: [["refuse('unauthenticated', 'This token is not valid.')", 'next()']],
  },
} satisfies WrongSolutions
