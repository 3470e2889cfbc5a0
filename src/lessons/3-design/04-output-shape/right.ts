import type { RightSolutions } from '../../wrong-solutions.ts'

export default {
  'words its summary otherwise, and suggests one call': [
    ['`Found ${items.length} monsters in ${habitat}.`', '`${habitat}: ${items.length} (see the first 1 below)`'],
    ['slice(0, 3)', 'slice(-1)'],
    ['JSON.stringify(body)', 'JSON.stringify(body, null, 2)'],
  ],
} satisfies RightSolutions
