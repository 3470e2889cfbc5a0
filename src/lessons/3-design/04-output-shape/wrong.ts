import type { WrongSolutions } from '../../wrong-solutions.ts'

export default {
  'suggests calls that cannot be made': {
    fails: 'next',
    edits: [['arguments: { name }', 'arguments: { monster: name }']],
  },
  'has a fixed summary': {
    fails: 'summary',
    edits: [['`Found ${items.length} monsters in ${habitat}.`', "'Found 2 monsters.'"]],
  },
} satisfies WrongSolutions
