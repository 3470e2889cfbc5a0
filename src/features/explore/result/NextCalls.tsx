import { ArrowRight } from 'lucide-react'
import { followSuggestion } from '../calls.ts'
import type { Args } from '../../../host/primitives.ts'
import { isRecord } from '../../../host/json.ts'
import { TruncatedList } from '../../../ui/Truncated.tsx'

interface Next {
  tool: string
  arguments?: Args
  why?: unknown
}

const isNext = (entry: unknown): entry is Next =>
  isRecord(entry) && typeof entry.tool === 'string' && (entry.arguments === undefined || isRecord(entry.arguments))

export const isNextList = (next: unknown): next is Next[] => Array.isArray(next) && next.every(isNext)

function signatureOf({ tool, arguments: args = {} }: Next) {
  const values = Object.values(args).map((value) => (typeof value === 'string' ? value : JSON.stringify(value)))
  return `${tool}(${values.map((text) => (text.length > 28 ? `${text.slice(0, 12)}…` : text)).join(', ')})`.slice(
    0,
    200,
  )
}

export function NextCalls({ next }: { next: unknown }) {
  if (!isNextList(next) || next.length === 0) return null
  return (
    <div className="next-calls" role="group" aria-label="Next">
      <TruncatedList items={next}>
        {(entry) => (
          <button
            className="button chip suggestion"
            title={typeof entry.why === 'string' ? entry.why : undefined}
            onClick={() => followSuggestion({ kind: 'tool', name: entry.tool, args: entry.arguments })}
          >
            <ArrowRight />
            <span>{signatureOf(entry)}</span>
          </button>
        )}
      </TruncatedList>
    </div>
  )
}
