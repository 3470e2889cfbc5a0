import type { RightSolutions } from '../../wrong-solutions.ts'

export default {
  'relies on the defaults, and gives a hint in a result': [
    ["cacheHint: { ttlMs: 0, cacheScope: 'private' },", ''],
    ["cacheHint: { ttlMs: MINUTE, cacheScope: 'private' },", ''],
    [
      'return reply(uri, await db.query(sql, [], tenantOf(ctx)))',
      'return { ...reply(uri, await db.query(sql, [], tenantOf(ctx))), ttlMs: 30_000 }',
    ],
  ],
} satisfies RightSolutions
