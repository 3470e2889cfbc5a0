import type { Exchange } from '../../host/exchange.ts'
import type { Listing } from '../../host/request.ts'
import type { Lab } from '../../playground/playground.ts'
import type { CountTokens } from '../score.ts'
import { sum } from '../sum.ts'
import { measure, type CountedFile, type Result, type Side } from './result.ts'

type Sources = (server: Side) => Record<'own' | 'shared', Omit<CountedFile, 'lines'>[]>

export const linesOfCode = (text: string) =>
  text
    .replace(/^\s*\/\*[^]*?\*\//gm, '')
    .split('\n')
    .filter((line) => !/^\s*(\/\/|$)/.test(line)).length

/** Counts the tokens that a host sends the model for one tool. Output schemas and annotations are not sent. */
const definitionTokens = ({ name, description, inputSchema }: Listing['tools'][number], count: CountTokens) =>
  count(JSON.stringify({ name, description, inputSchema }))

async function listTools({ wire, deploy }: Lab, server: Side) {
  // An admin is offered every tool.
  const connection = await deploy().connect({ server, token: 'demo-admin' })
  const exchanges: Exchange[] = []
  const unsubscribe = wire.subscribe((exchange) => {
    if (exchange?.connection === connection.info.connection && exchange.method === 'tools/list' && exchange.response)
      exchanges.push(exchange)
  })
  try {
    return { tools: (await connection.list()).tools, exchanges }
  } finally {
    unsubscribe()
    await connection.close()
  }
}

export async function measureSetup(lab: Lab, sourcesOf: Sources, count: CountTokens): Promise<Result> {
  async function inspect(side: Side) {
    const counted = (kind: 'own' | 'shared') =>
      sourcesOf(side)[kind].map((file) => ({ ...file, lines: linesOfCode(file.text) }))
    return { own: counted('own'), shared: counted('shared'), ...(await listTools(lab, side)) }
  }
  const servers = { sql: await inspect('sql'), monsters: await inspect('monsters') }
  const linesIn = (kind: 'own' | 'shared') => (side: Side) => sum(servers[side][kind].map(({ lines }) => lines))
  const tokens = (side: Side) => sum(servers[side].tools.map((tool) => definitionTokens(tool, count)))

  return {
    measures: [
      measure('Own lines of code', 'less', linesIn('own')),
      measure('Shared lines used', 'less', linesIn('shared')),
      measure('Tool tokens (est.)', 'less', tokens),
    ],
    breakdown: [],
    evidence: { is: 'files', servers },
  }
}
