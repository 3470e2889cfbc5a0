import { createContext, use, useEffect, useState, type ReactNode } from 'react'
import { ErrorBoundary } from 'react-error-boundary'
import { messageOf } from '../host/failure.ts'
import { forgetFailedDownloads } from './lazy.tsx'

/** Matches the error messages of Chromium, Firefox, Safari and Vite for code that could not be downloaded. */
const NOT_DOWNLOADED = /dynamically imported module|module script failed|MIME type|preload CSS/

/** How a crashed panel learns that a new version has replaced this one on the site, and how it reloads the page. */
export const Recovery = createContext({ isReplaced: async () => false, reloadPage: () => location.reload() })

interface Props {
  name: string
  /** When one of these changes, the panel tries again by itself. */
  resetKeys?: unknown[]
  /** Wraps the message, where the place of the children has no room for it. */
  frame?: (message: ReactNode) => ReactNode
  children: ReactNode
}

/** Keeps a crash inside one panel. The state lives outside React, so drawing again loses nothing. */
export function Boundary({ name, resetKeys, frame = (message) => message, children }: Props) {
  return (
    <ErrorBoundary
      resetKeys={resetKeys}
      onError={forgetFailedDownloads}
      fallbackRender={({ error, resetErrorBoundary }) =>
        frame(<Crash name={name} message={messageOf(error)} retry={resetErrorBoundary} />)
      }
    >
      {children}
    </ErrorBoundary>
  )
}

function Crash({ name, message, retry }: { name: string; message: string; retry: () => void }) {
  const { isReplaced, reloadPage } = use(Recovery)
  const missing = NOT_DOWNLOADED.test(message)
  const [replaced, setReplaced] = useState(false)

  useEffect(() => {
    if (!missing) return undefined
    void isReplaced().then(setReplaced)
    const onOnline = () => retry()
    addEventListener('online', onOnline)
    return () => removeEventListener('online', onOnline)
  }, [missing, retry, isReplaced])

  return (
    <div className="notice stack crash" data-tone={missing ? 'warn' : 'danger'} role="alert">
      <p>
        <strong>{name} could not be shown.</strong> The rest of the page still works.
      </p>
      {!missing && <code>{message.slice(0, 300)}</code>}
      {missing && !replaced && <p>It could not be downloaded. Check your connection, then try again.</p>}
      {replaced && <p>A new version has replaced this one on the site. Reload to get it: saved drafts are kept.</p>}
      <div className="row">
        {!replaced && (
          <button type="button" className="button" onClick={() => retry()}>
            Try again
          </button>
        )}
        <button type="button" className="button" onClick={reloadPage}>
          Reload the page
        </button>
      </div>
    </div>
  )
}
