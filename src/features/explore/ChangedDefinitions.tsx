import { changesBetween, type Definitions } from '../../host/agent/definitions.ts'
import { Changes } from '../../ui/Changes.tsx'

/** Marks what a server has changed since the host connected to it. */
export default function ChangedDefinitions({ first, listing }: { first: Definitions; listing: Definitions }) {
  const changes = changesBetween(first, listing)
  if (changes.length === 0) return null
  return (
    <details className="notice small warning" data-tone="warn">
      <summary>
        <strong>Changed since you connected:</strong> {changes.map(({ tool }) => tool ?? 'the instructions').join(', ')}
      </summary>
      <Changes changes={changes} />
    </details>
  )
}
