import type { WrongSolutions } from '../../wrong-solutions.ts'

export default {
  'answers a miss as a success': [
    ['{ ...reply(`No monster is called ${name}.`), isError: true }', 'reply(`No monster is called ${name}.`)'],
  ],
  'always gives the same monster': [
    ['await findMonster(name)', "(await findMonster(name)) && (await db.query('SELECT * FROM monsters LIMIT 1'))[0]"],
  ],
} satisfies WrongSolutions
