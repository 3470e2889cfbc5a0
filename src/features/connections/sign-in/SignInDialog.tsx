import { useEffect, useState } from 'react'
import { Dialog } from '../../../ui/Dialog.tsx'
import type { Answers } from './answers.ts'
import { onRedirect, openPopup } from './popup.ts'
import './sign-in.css'

type Popup = { is: 'unopened' | 'blocked' | 'gone' } | { is: 'open'; window: Window }

const MESSAGES = {
  unopened: '',
  open: 'Finish in the window that has opened.',
  blocked: 'The browser blocked the sign-in window. Allow popups for this site, and press Sign in again.',
  // A window whose provider has cut it off from this page looks closed too.
  gone: 'If the sign-in window is still open, finish there. If you closed it, press Sign in again.',
}

interface Props extends Answers<URL> {
  server: string
  issuer: string
  url: URL
}

export function SignInDialog({ server, issuer, url, onAnswer, onCancel }: Props) {
  const [popup, setPopup] = useState<Popup>({ is: 'unopened' })
  const scope = url.searchParams.get('scope')

  useEffect(() => onRedirect(url, onAnswer), [url, onAnswer])
  useEffect(() => {
    if (popup.is !== 'open') return
    const timer = setInterval(() => popup.window.closed && setPopup({ is: 'gone' }), 300)
    return () => {
      clearInterval(timer)
      if (!popup.window.closed) popup.window.close()
    }
  }, [popup])

  function signIn() {
    const opened = openPopup(url)
    setPopup(opened ? { is: 'open', window: opened } : { is: 'blocked' })
  }

  return (
    <Dialog title={`Sign in to ${server}`} onClose={onCancel}>
      <div className="stack sign-in-dialog">
        <p>
          This server takes tokens from <strong>{issuer.slice(0, 200)}</strong>.
          {new URL(issuer).origin !== url.origin && (
            <>
              {' '}
              Its sign-in page is at <strong>{url.origin}</strong>.
            </>
          )}{' '}
          Go on only if you expect that.
        </p>
        {scope && (
          <p>
            The playground will ask for <code>{scope.slice(0, 500)}</code>.
          </p>
        )}
        <div className="row">
          <button className="button primary" onClick={signIn}>
            Sign in
          </button>
          <button className="button" onClick={onCancel}>
            Cancel
          </button>
        </div>
        <div role="status">
          {MESSAGES[popup.is] && (
            <p className="notice small" data-tone={popup.is === 'blocked' ? 'danger' : 'accent'}>
              {MESSAGES[popup.is]}
            </p>
          )}
        </div>
        <p className="muted small">The tokens stay in this tab’s memory until you disconnect or reload.</p>
      </div>
    </Dialog>
  )
}
