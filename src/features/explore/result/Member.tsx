import { ArrowRight, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { serverInfo } from '../../../servers/registry.ts'
import { follow } from '../calls.ts'
import { listingOf, serverOf, useExplore } from '../store.ts'

/** Two members of a record mean more than their value: text that users typed, and an id that a tool takes. */
export function Member({ name, value, children }: { name: string; value: unknown; children: ReactNode }) {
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

  // Nothing says that a stranger's ids and tools belong together.
  const server = serverOf(useExplore.getState())
  const tools = serverInfo(server).kind === 'url' ? [] : (listingOf(server)?.tools ?? [])
  const takers = tools.filter(({ inputSchema }) => inputSchema.required?.includes('id'))
  return (
    <>
      {children}
      {takers.map(({ name, inputSchema }) => {
        const key = inputSchema.required?.includes('idempotencyKey') && { idempotencyKey: `${name}-${value}` }
        return (
          <div key={name}>
            <button
              className="button chip suggestion"
              aria-label={`Fill in ${name} with ${value}`}
              onClick={() => follow({ kind: 'tool', name, args: { id: value, ...key } })}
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
