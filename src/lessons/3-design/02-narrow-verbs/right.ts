import type { RightSolutions } from '../../wrong-solutions.ts'

export default {
  'filters in JavaScript, and answers with the text alone': [
    [
      '`SELECT weakness FROM monsters\n         WHERE name = $1`,\n        [name],\n      )',
      "'SELECT name, weakness FROM monsters',\n      ).then((all) => all.filter((each) => each.name === name))",
    ],
    ['JSON.stringify(rows)', 'rows[0].weakness'],
  ],
} satisfies RightSolutions
