import { serverLabel } from '../../servers/registry.ts'
import { contextTokens, score, type CountTokens } from '../../evals/score.ts'
import type { Lane } from './lane.ts'
import { formatCount } from '../../ui/format.ts'

function summarise({ server, transcript }: Lane, count: CountTokens) {
  const parts = transcript.steps.flatMap((step) => (step.is === 'turn' ? [contextTokens(step.seen, count)] : []))
  const total = (part: 'definitions' | 'messages') => parts.reduce((sum, each) => sum + each[part], 0)
  return {
    label: serverLabel(server),
    turns: parts.length,
    tokens: score(transcript, count).tokens?.count ?? 0,
    perTurn: parts[0]?.definitions ?? 0,
    definitions: total('definitions'),
    messages: total('messages'),
  }
}

/** Says who took fewer turns and tokens, and which part of the context made the difference. */
export function why(lanes: Lane[], count: CountTokens) {
  const [cheap, dear] = lanes.map((lane) => summarise(lane, count)).sort((a, b) => a.tokens - b.tokens)
  if (!cheap || !dear || cheap.tokens === dear.tokens) return undefined
  const both = (part: 'perTurn' | 'messages') =>
    `${formatCount(dear[part], 'token')} against ${cheap[part].toLocaleString('en')}`

  let lead = `${cheap.label} used fewer tokens`
  if (cheap.turns < dear.turns) lead = `${cheap.label} took fewer turns and fewer tokens`
  if (cheap.turns > dear.turns) lead = `${dear.label} took fewer turns, but ${lead}`

  if (dear.messages - cheap.messages > dear.definitions - cheap.definitions)
    return `${lead}: with ${dear.label}, the model had more results to read and read again (${both('messages')}).`
  if (dear.perTurn > cheap.perTurn)
    return `${lead}: every turn resends the system prompt and tool definitions, which are longer for ${dear.label} (${both('perTurn')}).`
  return `${lead}: with ${dear.label}, the tool definitions were resent on ${formatCount(dear.turns, 'turn')}.`
}
