import type { RightSolutions } from '../../wrong-solutions.ts'

export default {
  'says what the tool is not for': [
    ['Get the weakness of a monster, to learn how to beat it.', 'What a monster is WEAK to. Not for its habitat.'],
  ],
} satisfies RightSolutions
