import { useState } from 'react'
import { serverLabel } from '../../../servers/registry.ts'
import type { Listing } from '../../../host/request.ts'
import type { Exchange, ConnectionInfo } from '../../../host/exchange.ts'
import { connectionTo } from '../../connections/store.ts'
import { messageOf } from '../../../host/failure.ts'
import { rawExamples } from '../raw-examples.ts'
import { showExchange } from '../../traffic/store.ts'
import { CodeEditor } from '../../../ui/editor/CodeEditor.tsx'
import { Dialog } from '../../../ui/Dialog.tsx'
import { JsonView } from '../../../ui/JsonView.tsx'
import { STATUSES } from '../../traffic/status.tsx'
import { explainOutcome } from './explain-outcome.ts'

interface Props {
  server: string
  line: ConnectionInfo
  listing: Listing
  onClose: () => void
}

type Sent = { is: 'waiting' } | { is: 'over'; exchange: Exchange } | { is: 'failed'; message: string }

export default function RawConsole({ server, line, listing, onClose }: Props) {
  const examples = rawExamples(line.revision, listing)
  const [text, setText] = useState(examples[0]?.text ?? '')
  const [sent, setSent] = useState<Sent>()

  async function send() {
    if (sent?.is === 'waiting') return
    setSent({ is: 'waiting' })
    try {
      const exchange = await (await connectionTo(server)).sendRaw(text)
      showExchange(exchange.id)
      setSent({ is: 'over', exchange })
    } catch (error) {
      setSent({ is: 'failed', message: messageOf(error) })
    }
  }

  return (
    <Dialog title="Send a raw frame" onClose={onClose}>
      <p className="muted">
        This goes to <b>{serverLabel(server)}</b> exactly as you type it,{' '}
        {line.transport === 'http' ? 'over HTTP' : 'in memory'}, on the open {line.revision} connection.
      </p>
      <CodeEditor language="json" label="Frame" value={text} onChange={setText} onSubmit={() => void send()} />
      <div className="row">
        <button className="button primary" onClick={() => void send()}>
          Send
        </button>
        <div className="examples" role="group" aria-label="Examples">
          {examples.map((example) => (
            <button
              key={example.label}
              className="button chip"
              aria-pressed={text === example.text}
              onClick={() => setText(example.text)}
            >
              {example.label}
            </button>
          ))}
        </div>
      </div>
      <section className="stack" aria-label="Reply">
        <div role="status">
          {sent?.is === 'waiting' && <p className="notice">Waiting for a reply…</p>}
          {sent?.is === 'failed' && (
            <p className="notice" data-tone="danger">
              Not sent: {sent.message}
            </p>
          )}
          {sent?.is === 'over' && (
            <p className="notice" data-tone={STATUSES[sent.exchange.status].tone} ref={reveal}>
              {explainOutcome(sent.exchange)}
            </p>
          )}
        </div>
        {sent?.is === 'over' && <Body exchange={sent.exchange} />}
      </section>
    </Dialog>
  )
}

function reveal(element: HTMLElement | null) {
  element?.scrollIntoView({ block: 'center' })
}

function Body({ exchange }: { exchange: Exchange }) {
  const text = exchange.response?.text ?? exchange.http?.body
  return text ? <JsonView text={text} /> : null
}
