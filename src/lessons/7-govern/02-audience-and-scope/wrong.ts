import type { WrongSolutions } from '../../wrong-solutions.ts'

const VERIFY = 'await jose.jwtVerify(token, KEYS, expected)'
const SPLIT = "scope.split(' ').includes(needed)"

export default {
  'skips the signature when the header says none': {
    fails: 'genuine',
    edits: [[VERIFY, `jose.decodeProtectedHeader(token).alg === 'none' ? jose.UnsecuredJWT.decode(token) : ${VERIFY}`]],
  },
  'checks the signature, but not the date': {
    fails: 'genuine',
    edits: [[VERIFY, '(await jose.compactVerify(token, KEYS)) && { payload: jose.decodeJwt(token) }']],
  },
  'leaves out the audience': { fails: 'meantForYou', edits: [[', audience: THIS_SERVER', '']] },
  'leaves out the issuer': { fails: 'meantForYou', edits: [['issuer: ISSUER, ', '']] },
  'takes any audience that contains its address': {
    fails: 'meantForYou',
    edits: [
      [', audience: THIS_SERVER', ''],
      ['return payload', 'return payload.aud?.includes(THIS_SERVER) ? payload : Promise.reject()'],
    ],
  },
  'finds the scope inside another': { fails: 'scope', edits: [[SPLIT, 'scope.includes(needed)']] },
  'refuses a token with more scopes': { fails: 'scope', edits: [[SPLIT, 'scope === needed']] },
} satisfies WrongSolutions
