import { review } from '../../evals/review/review.ts'
import type { Playground } from '../../playground/playground.ts'

const SERVERS = ['sql', 'monsters'] as const
/** This server is the example to follow, so any finding in it is a regression. */
const EXAMPLE = 'monsters'

export async function reviewReport(playground: Playground) {
  const reviews = await Promise.all(
    SERVERS.map(async (server) => {
      // Only an admin is offered every tool.
      const connection = await playground.connect({ server, token: 'demo-admin' })
      return { server, ...review(await connection.list().finally(connection.close)) }
    }),
  )
  const results = reviews.flatMap(({ server, findings }) =>
    findings.map((finding) => ({ ...finding, server, asExpected: server !== EXAMPLE })),
  )
  return {
    regressions: results.filter(({ asExpected }) => !asExpected).length,
    totals: Object.fromEntries(reviews.map(({ server, tools, counts }) => [server, { tools, ...counts }])),
    results,
  }
}
