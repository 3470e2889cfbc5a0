import { useEffect, useState, type ReactNode } from 'react'
import { ErrorBoundary } from 'react-error-boundary'
import { messageOf } from '../features/connections/store.ts'
import { isReplaced, reloadPage } from '../features/offline/store.ts'
import { forgetFailedDownloads } from './lazy.tsx'

/** How Chromium and Firefox, Safari, and Vite say it. */
const NOT_DOWNLOADED = /dynamically imported module|module script failed|MIME type|preload CSS/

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
      onError={forgetFailedDownloads}
      fallbackRender={({ error, resetErrorBoundary }) => (
        <Crash name={name} message={messageOf(error)} retry={resetErrorBoundary} />
      )}
    >
      {children}
    </ErrorBoundary>
  )
}

function Crash({ name, message, retry }: { name: string; message: string; retry: () => void }) {
  const missing = NOT_DOWNLOADED.test(message)
  const [replaced, setReplaced] = useState(false)

  useEffect(() => {
    if (!missing) return undefined
    void isReplaced().then(setReplaced)
    const onOnline = () => retry()
    addEventListener('online', onOnline)
    return () => removeEventListener('online', onOnline)
  }, [missing, retry])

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
