import type { RightSolutions } from '../../wrong-solutions.ts'

export default {
  'answers in prose, with an error that reads like a crash': [
    ['`No monster is called ${name}.`', '`The monster ${name} is not defined in the bestiary.`'],
    ['JSON.stringify(monster)', '`${monster.name} fears this: ${monster.weakness}`'],
  ],
  'throws its error': [
    [
      'return { ...reply(`No monster is called ${name}.`), isError: true }',
      "throw new Error('That name is undefined here.')",
    ],
  ],
  'adds the ready-made guards': [
    ['import { db }', "import * as g from './guards.ts'\nimport { db }"],
    ["server.registerTool(\n    'getMonsterByName'", "const getMonsterByName = server.registerTool('getMonsterByName'"],
    [
      'return server',
      `const tools = { getMonsterByName }
  g.addGuards(server, { log: g.logCalls(g.log), hide: g.hideErrors(tools), check: g.validate(tools), mask: g.redact() })
  return server`,
    ],
  ],
} satisfies RightSolutions
