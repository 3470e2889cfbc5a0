import type { RightSolutions } from '../../wrong-solutions.ts'

export default {
  'gives JSON, and names the other tool': [
    ["HABITATS.join('\\n')", 'JSON.stringify(HABITATS)'],
    ['Look up ${monster} with getMonsterByName.', 'Find "${monster}" (listMonstersByHabitat).'],
  ],
} satisfies RightSolutions
