import type { WrongSolutions } from '../../wrong-solutions.ts'

export default {
  'answers an unknown name as a success': {
    fails: 'unknownName',
    edits: [['{ ...reply(`No monster is called ${name}.`), isError: true }', 'reply(`No monster is called ${name}.`)']],
  },
  'always gives the same monster': {
    fails: 'found',
    edits: [
      ['await findMonster(name)', "(await findMonster(name)) && (await db.query('SELECT * FROM monsters LIMIT 1'))[0]"],
    ],
  },
} satisfies WrongSolutions
