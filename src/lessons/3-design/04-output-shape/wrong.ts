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
  'puts every number in the summary': {
    fails: 'summary',
    edits: [
      ['`Found ${items.length} monsters in ${habitat}.`', "Array.from({ length: 100 }, (_, count) => count).join(' ')"],
    ],
  },
  'suggests the call that was just made': {
    fails: 'next',
    edits: [
      [
        "tool: 'getMonsterByName',\n          arguments: { name }",
        "tool: 'listMonstersByHabitat',\n          arguments: { habitat }",
      ],
    ],
  },
  'keeps prose in the text block': {
    fails: 'data',
    edits: [['JSON.stringify(body)', 'body.summary']],
  },
} satisfies WrongSolutions
