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
  'gives one text, with every weakness of the data set': {
    fails: 'found',
    edits: [
      [
        'serveStdio(() => {',
        'const ALL = JSON.stringify(await db.query("SELECT weakness FROM monsters WHERE monster_id < 1000"))\nserveStdio(() => {',
      ],
      ['JSON.stringify(monster)', 'ALL'],
    ],
  },
  'gives every monster for any name': {
    fails: 'found',
    edits: [['JSON.stringify(monster)', "JSON.stringify(await db.query('SELECT name, weakness FROM monsters'))"]],
  },
  'knows one unknown name': {
    fails: 'unknownName',
    edits: [
      ['if (!monster)', "if (name === 'Nobody')"],
      ['JSON.stringify(monster)', 'JSON.stringify(monster ?? {})'],
    ],
  },
  'crashes on an unknown name': {
    fails: 'unknownName',
    edits: [['if (!monster)', 'if (!monster.name)']],
  },
  'does not look at whether it found one': {
    fails: 'unknownName',
    edits: [['return { ...reply(`No monster is called ${name}.`), isError: true }', '']],
  },
} satisfies WrongSolutions
