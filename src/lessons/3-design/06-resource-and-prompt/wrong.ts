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
  'has a constant prompt': {
    fails: 'prompt',
    edits: [['${monster}', 'the monster']],
  },
  'names only the monsters that the data set has': {
    fails: 'prompt',
    edits: [
      [
        'serveStdio(() => {',
        "const NAMES = JSON.stringify(await db.query('SELECT name FROM monsters'))\nserveStdio(() => {",
      ],
      ['${monster}', '${NAMES}'],
    ],
  },
} satisfies WrongSolutions
