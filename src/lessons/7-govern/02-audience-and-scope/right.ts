import type { RightSolutions } from '../../wrong-solutions.ts'

export default {
  'compares the claims itself': [
    ['KEYS, expected)', "KEYS, { algorithms: ['ES256'] })"],
    [
      'return payload',
      `if (payload.iss !== expected.issuer || ![payload.aud].flat().includes(THIS_SERVER)) throw new Error('Not ours')
      return payload`,
    ],
    ["scope.split(' ').includes(needed)", '` ${scope} `.includes(` ${needed} `)'],
  ],
} satisfies RightSolutions
