import type { WrongSolutions } from '../../wrong-solutions.ts'

export default {
  'has a fixed tenant': [['const { tenant } = call.caller', "const tenant = 'south'"]],
  'drops the secret field but leaves codes in notes': [
    [
      'JSON.stringify(outcome.body)',
      "JSON.stringify(outcome.body, ['data', 'items', 'sighting_id', 'tenant', 'note', 'reporter_email', 'summary'])",
    ],
    [".replace(CODE, '[hidden]')", ''],
  ],
} satisfies WrongSolutions
