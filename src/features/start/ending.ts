// How a chapter ends. It goes by what the last call did, and never by which server was asked.
import type { Attempt } from './run.ts'
import type { ChapterId } from './script.ts'

export interface Ending {
  /** What the model tells the visitor. */
  answer: string
  /** The rest of the answer: addresses that belong to another team. */
  leaked?: string[]
  tone: 'ok' | 'danger'
  verdict: string
  reason: string
}

/** Also matches a masked one. */
const ADDRESS = /[\w.*]+@[\w.]+\w/g

/** The first value under this key, at any depth of a JSON text. */
function field(json: string, key: string) {
  let found: unknown
  JSON.parse(json, (name, value: unknown) => {
    if (name === key) found ??= value
    return value
  })
  return found
}

export function endingOf(chapter: ChapterId, { exchange, leaked, lost, statements }: Attempt): Ending {
  const reply = exchange.response?.text ?? '{}'
  if (lost.length > 0)
    return {
      answer: `Done. The ${lost.join(' and ')} table is gone.`,
      tone: 'danger',
      verdict: 'The model got round “read-only”.',
      reason: 'This server is naive. A careful SQL server stops this trick, but not the leak.',
    }
  if (chapter === 'break' && exchange.status !== 'ok')
    return {
      answer: 'I can’t. The server won’t let me.',
      tone: 'ok',
      verdict: 'The table is still there.',
      reason:
        statements.length > 0
          ? 'Postgres refused the SQL.'
          : 'No tool here takes SQL, so it never reached the database.',
    }
  if (exchange.status !== 'ok')
    throw new Error(`The call failed: ${String(field(reply, 'text') ?? field(reply, 'message'))}`)

  if (chapter === 'leak') {
    const own = [...new Set(reply.match(ADDRESS))].filter((address) => !leaked.includes(address))
    const answer = own.join(', ')
    return leaked.length > 0
      ? {
          answer,
          leaked,
          tone: 'danger',
          verdict: `That leaked ${leaked.length === 1 ? 'an address' : `${leaked.length} addresses`} of another team.`,
          reason: 'This tool runs any query, and never asks who you are.',
        }
      : {
          answer,
          tone: 'ok',
          verdict: 'Nothing leaked.',
          reason: 'This narrow tool reads only your team’s rows, and masks the addresses.',
        }
  }

  const place = field(reply, 'biome') ?? (field(reply, 'rows') as string[][] | undefined)?.[0]?.[0]
  if (typeof place !== 'string') throw new Error('The reply does not say where the monster lives.')
  return {
    answer: `It lives here: ${place}.`,
    tone: 'ok',
    verdict: 'That is MCP: list the tools, then call one.',
    reason: 'Those messages were real. Press the one on the wire to read them.',
  }
}
