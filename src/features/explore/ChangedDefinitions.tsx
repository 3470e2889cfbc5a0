import { useState } from 'react'
import { changesBetween, type Definitions } from '../../host/agent/definitions.ts'
import { messageOf } from '../../host/failure.ts'
import { Changes } from '../../ui/Changes.tsx'
import { listAgain } from '../connections/store.ts'

interface Props {
  server: string
  first: Definitions
  listing: Definitions
}

/** Marks what a server has changed since the host connected to it. It need not announce that, so the user can look. */
export default function ChangedDefinitions({ server, first, listing }: Props) {
  const [result, setResult] = useState<string>()
  const changes = changesBetween(first, listing)
  const check = () =>
    listAgain(server).then(
      () => setResult('Listed again.'),
      (error: unknown) => setResult(messageOf(error)),
    )
  return (
    <>
      {changes.length > 0 && (
        <details className="notice small warning" data-tone="warn">
          <summary>
            <strong>Changed since you connected:</strong>{' '}
            {changes.map(({ tool }) => tool ?? 'the instructions').join(', ')}
          </summary>
          <Changes changes={changes} />
        </details>
      )}
      <p className="small">
        <button className="button chip" onClick={() => void check()}>
          Look for changes
        </button>{' '}
        <span aria-live="polite">{result}</span>
      </p>
    </>
  )
}
