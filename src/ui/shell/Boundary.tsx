import type { ReactNode } from 'react'
import { ErrorBoundary } from 'react-error-boundary'
import { messageOf } from '../../state/connections.ts'

interface Props {
  name: string
  /** When one of these changes, the panel tries again by itself. */
  resetKeys?: unknown[]
  children: ReactNode
}

/** Keeps a crash inside one panel. The state lives outside React, so drawing again loses nothing. */
export function Boundary({ name, resetKeys, children }: Props) {
  return (
    <ErrorBoundary
      resetKeys={resetKeys}
      fallbackRender={({ error, resetErrorBoundary }) => (
        <div className="notice stack crash" data-tone="danger" role="alert">
          <p>
            <strong>{name} could not be shown.</strong> The rest of the page still works.
          </p>
          <code>{messageOf(error).slice(0, 300)}</code>
          <div className="row">
            <button className="button" onClick={() => resetErrorBoundary()}>
              Try again
            </button>
            <button className="button" onClick={() => location.reload()}>
              Reload the page
            </button>
          </div>
        </div>
      )}
    >
      {children}
    </ErrorBoundary>
  )
}
