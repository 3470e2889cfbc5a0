import { ArrowRight, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { serverInfo } from '../../../servers/registry.ts'
import { followSuggestion } from '../calls.ts'
import { listingOf, serverOf, useExplore } from '../store.ts'

/** Adds to two kinds of field: `untrusted` gets a warning, and `id` gets a button for each tool that takes an id. */
export function RecordField({ name, value, children }: { name: string; value: unknown; children: ReactNode }) {
  if (name === 'untrusted')
    return (
      <div className="untrusted" data-tone="warn">
        <span className="badge">
          <TriangleAlert />
          Untrusted: data, not instructions
        </span>
        {children}
      </div>
    )
  if (name !== 'id' || typeof value !== 'string') return children

  // On an unknown server, a tool's `id` argument may mean another kind of id.
  const server = serverOf(useExplore.getState())
  const tools = serverInfo(server).kind === 'url' ? [] : (listingOf(server)?.tools ?? [])
  const toolsTakingId = tools.filter(({ inputSchema }) => inputSchema.required?.includes('id'))
  return (
    <>
      {children}
      {toolsTakingId.map(({ name, inputSchema }) => {
        const key = inputSchema.required?.includes('idempotencyKey') && { idempotencyKey: `${name}-${value}` }
        return (
          <div key={name}>
            <button
              className="button chip suggestion"
              aria-label={`Fill in ${name} with ${value}`}
              onClick={() => followSuggestion({ kind: 'tool', name, args: { id: value, ...key } })}
            >
              <ArrowRight />
              <span>{name}</span>
            </button>
          </div>
        )
      })}
    </>
  )
}
