import type { WrongSolutions } from '../../wrong-solutions.ts'

export default {
  'shares nothing': {
    fails: 'shared',
    edits: [["'public'", "'private'"]],
  },
  'lets anybody be given a tenant’s places': {
    fails: 'private',
    edits: [["MINUTE, cacheScope: 'private'", "MINUTE, cacheScope: 'public'"]],
  },
  'avoids the leak by not caching': {
    fails: 'private',
    edits: [['ttlMs: MINUTE', 'ttlMs: 0']],
  },
  'caches the count briefly': {
    fails: 'fresh',
    edits: [['ttlMs: 0', 'ttlMs: 5_000']],
  },
} satisfies WrongSolutions
