import { useState } from 'react'
import { serverInfo, serverLabel } from '../../servers/registry.ts'
import type { Exchange } from '../../host/exchange.ts'
import { resend, useHost } from '../connections/store.ts'
import { messageOf } from '../../host/failure.ts'
import { showExchange } from './store.ts'
import { CodeEditor } from '../../ui/editor/CodeEditor.tsx'
import { Dialog } from '../../ui/Dialog.tsx'
import { withFreshId } from './fresh-id.ts'

export default function ResendDialog({ exchange, onClose }: { exchange: Exchange; onClose: () => void }) {
  const [text, setText] = useState(() => withFreshId(exchange))
  const [sending, setSending] = useState(false)
  const [failure, setFailure] = useState('')
  const revision = useHost(({ settings, servers }) => {
    const listed = servers[exchange.server]
    if (serverInfo(exchange.server).kind !== 'url') return settings.revision
    return listed?.is === 'listed' ? listed.line.revision : undefined
  })

  async function send() {
    if (sending) return
    setSending(true)
    try {
      showExchange((await resend(exchange, text)).id)
      onClose()
    } catch (error) {
      setFailure(messageOf(error))
      setSending(false)
    }
  }

  return (
    <Dialog title="Edit and resend" onClose={onClose}>
      <p className="muted">
        This goes to <b>{serverLabel(exchange.server)}</b> exactly as you type it, valid or not, over Explore’s present
        connection.
        {exchange.kind === 'request' && ' It has a new id, so that its reply can be told apart.'}
      </p>
      {revision && revision !== exchange.revision && (
        <p className="notice" data-tone="warn">
          This frame was written for {exchange.revision}, but the connection now speaks {revision}, so the server may
          refuse it.
        </p>
      )}
      <div className="traffic-editor">
        <CodeEditor language="json" label="Frame" value={text} onChange={setText} onSubmit={() => void send()} />
      </div>
      {failure && (
        <p className="notice" data-tone="danger" role="alert">
          Not sent: {failure}
        </p>
      )}
      <div className="row">
        <button type="button" className="button primary" disabled={sending} onClick={() => void send()}>
          {sending ? 'Waiting for the reply…' : 'Send'}
        </button>
      </div>
    </Dialog>
  )
}
