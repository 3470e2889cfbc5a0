import type { WrongSolutions } from '../../wrong-solutions.ts'

export default {
  'has a fixed tenant': {
    fails: 'scoped',
    edits: [['const { tenant } = call.caller', "const tenant = 'south'"]],
  },
  'drops the secret field but leaves codes in notes': {
    fails: 'redacted',
    edits: [
      [
        'JSON.stringify(outcome.body)',
        "JSON.stringify(outcome.body, ['data', 'items', 'sighting_id', 'tenant', 'note', 'reporter_email', 'summary'])",
      ],
      [".replace(CODE, '[hidden]')", ''],
    ],
  },
} satisfies WrongSolutions
