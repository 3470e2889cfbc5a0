import { useRef, useState, type SyntheticEvent } from 'react'
import { messageOf } from '../../host/failure.ts'
import { Dialog } from '../../ui/Dialog.tsx'
import { endpointOf } from '../connections/sign-in/in-browser.tsx'
import type { UrlEndpoint } from '../connections/store.ts'
import { addUrl, forgetUrl, useUrls } from '../connections/urls.ts'
import { UrlFields } from '../explore/connection/UrlFields.tsx'

export default function UrlDialog({ onAdded, onClose }: { onAdded: (server: string) => void; onClose: () => void }) {
  const { urls } = useUrls()
  const [state, setState] = useState<{ connecting?: boolean; problem?: string }>({})
  const form = useRef<HTMLFormElement>(null)
  const trying = useRef<UrlEndpoint>(undefined)

  async function connect(event: SyntheticEvent<HTMLFormElement>) {
    event.preventDefault()
    if (state.connecting) return
    const { url, token } = Object.fromEntries(new FormData(event.currentTarget)) as { url: string; token: string }
    setState({ connecting: true })
    trying.current = endpointOf(url, token)
    try {
      const server = await addUrl(trying.current).finally(() => (trying.current = undefined))
      // Closing the dialog cancels the attempt.
      if (form.current) onAdded(server)
      else forgetUrl(server)
    } catch (error) {
      setState({ problem: messageOf(error) })
    }
  }

  function close() {
    trying.current?.signIn?.forget()
    onClose()
  }

  return (
    <Dialog title="A server at a URL" onClose={close}>
      <form ref={form} className="stack connect-form" onSubmit={(event) => void connect(event)}>
        <UrlFields url={{ name: 'url' }} token={{ name: 'token' }} />
        <div>
          <button className="button primary">{state.connecting ? 'Connecting…' : 'Connect'}</button>
        </div>
        {state.problem && (
          <p className="notice small" data-tone="danger" role="alert">
            <strong>Could not connect.</strong> {state.problem}
          </p>
        )}
        <p className="muted small">
          A token stays in this tab’s memory, and goes only to this address. Each lane may have its own.
        </p>
      </form>
      {urls.map((server) => (
        <p key={server} className="row small">
          {server}
          <button className="button chip" aria-label={`Forget ${server}`} onClick={() => forgetUrl(server)}>
            Forget
          </button>
        </p>
      ))}
    </Dialog>
  )
}
