import type { WrongSolutions } from '../../wrong-solutions.ts'

export default {
  'has a fixed list of habitats': {
    fails: 'resource',
    edits: [["HABITATS.join('\\n')", "'Forest, Cave, Sea'"]],
  },
  'names a tool that does not exist': {
    fails: 'realTool',
    edits: [['with getMonsterByName. Plan', 'with getMonster. Plan']],
  },
} satisfies WrongSolutions
