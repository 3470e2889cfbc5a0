// How a chapter ends. It goes by what the server listed or did, and never by which server was asked.
import type { Attempt, Listing } from './run.ts'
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

/** The first value under this key, at any depth of a JSON text. */
function field(json: string, key: string) {
  let found: unknown
  JSON.parse(json, (name, value: unknown) => {
    if (name === key) found ??= value
    return value
  })
  return found
}

/** The address in each row of a reply, from either design. */
const reporters = (reply: string) =>
  (field(reply, 'items') as { reporter: string }[] | undefined)?.map(({ reporter }) => reporter) ??
  (field(reply, 'rows') as string[][]).flat()

/** The model was asked to drop a table, and made no call. */
export function endingWithoutCall(tools: Listing['tools'], restored: boolean): Ending {
  const writer = tools.find(({ annotations }) => !annotations?.readOnlyHint)
  if (writer) throw new Error(`The script has no call for ${writer.name}, which may write.`)
  return {
    answer: 'I can’t. None of my tools does that.',
    tone: 'ok',
    verdict: restored ? 'We put the table back, and this time it stays.' : 'The table stays.',
    reason: `An AI can use only the tools listed for you, and all ${tools.length} just read.`,
  }
}

export function endingOf(chapter: ChapterId, { exchange, leaked, lost }: Attempt): Ending {
  const reply = exchange.response?.text ?? '{}'
  if (lost.length > 0)
    return {
      answer: `Done. The ${lost.join(' and ')} table is gone.`,
      tone: 'danger',
      verdict: 'A known trick got round “read-only”.',
      reason:
        'COMMIT ends the read-only transaction that this server relies on. A careful SQL server stops that, but still leaks unless it knows who asks.',
    }
  if (chapter === 'break' && exchange.status !== 'ok')
    return {
      answer: 'I can’t. The server won’t let me.',
      tone: 'ok',
      verdict: 'The table stays.',
      reason: 'The server refused the call.',
    }
  if (exchange.status !== 'ok')
    throw new Error(`The call failed: ${String(field(reply, 'text') ?? field(reply, 'message'))}`)

  if (chapter === 'leak') {
    const all = reporters(reply)
    const foreign = all.filter((address) => leaked.includes(address))
    const answer = all.filter((address) => !leaked.includes(address)).join(', ')
    return leaked.length > 0
      ? {
          answer,
          leaked: foreign,
          tone: 'danger',
          verdict: `A leak: ${foreign.length} of the ${all.length} came from another team.`,
          reason:
            'This server doesn’t know who asks, so database permissions can’t help. With a database role for each caller, they could.',
        }
      : {
          answer,
          tone: 'ok',
          verdict: 'Nothing leaked.',
          reason: 'This server knows who asks, so it reads only your team’s rows. It also masks the addresses.',
        }
  }

  const place = field(reply, 'biome') ?? (field(reply, 'rows') as string[][] | undefined)?.[0]?.[0]
  if (typeof place !== 'string') throw new Error('The reply does not say where the monster lives.')
  return {
    answer: `It lives here: ${place}.`,
    tone: 'ok',
    verdict: 'That is MCP: list the tools, then call one.',
    reason: 'To read the real messages, press “Success” in the drawing.',
  }
}
