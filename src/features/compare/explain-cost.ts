import { contextTokens, score, type CountTokens } from '../../evals/score.ts'
import type { Lane } from './lane.ts'
import { sideLabel } from '../transcript/side.ts'
import { formatCount } from '../../ui/format.ts'

function summarise({ servers, transcript }: Lane, count: CountTokens) {
  const parts = transcript.steps.flatMap((step) => (step.is === 'turn' ? [contextTokens(step.seen, count)] : []))
  const total = (part: 'definitions' | 'messages') => parts.reduce((sum, each) => sum + each[part], 0)
  return {
    label: sideLabel(servers),
    turns: parts.length,
    tokens: score(transcript, count).tokens?.count ?? 0,
    perTurn: parts[0]?.definitions ?? 0,
    definitions: total('definitions'),
    messages: total('messages'),
  }
}

/** Says who took fewer turns and tokens, and which part of the context made the difference. */
export function explainCost(lanes: Lane[], count: CountTokens) {
  const [cheaper, costlier] = lanes.map((lane) => summarise(lane, count)).sort((a, b) => a.tokens - b.tokens)
  if (!cheaper || !costlier || cheaper.tokens === costlier.tokens) return undefined
  const both = (part: 'perTurn' | 'messages') =>
    `${formatCount(costlier[part], 'token')} against ${cheaper[part].toLocaleString('en')}`

  let lead = `${cheaper.label} used fewer tokens`
  if (cheaper.turns < costlier.turns) lead = `${cheaper.label} took fewer turns and fewer tokens`
  if (cheaper.turns > costlier.turns) lead = `${costlier.label} took fewer turns, but ${lead}`

  if (costlier.messages - cheaper.messages > costlier.definitions - cheaper.definitions)
    return `${lead}: with ${costlier.label}, the model had more results to read and read again (${both('messages')}).`
  if (costlier.perTurn > cheaper.perTurn)
    return `${lead}: every turn resends the system prompt and tool definitions, which are longer for ${costlier.label} (${both('perTurn')}).`
  return `${lead}: with ${costlier.label}, the tool definitions were resent on ${formatCount(costlier.turns, 'turn')}.`
}
