import type { RightSolutions } from '../../wrong-solutions.ts'

export default {
  'adds fields to the old result, as structured content too': [
    [
      'return monster ? reply({ result: monster.weakness }) : notFound()',
      `if (!monster) throw new Error('No such monster.')
      const data = { ...monster, result: monster.weakness, deprecated: 'Use getWeakness.' }
      return { ...reply(data), structuredContent: data }`,
    ],
  ],
} satisfies RightSolutions
