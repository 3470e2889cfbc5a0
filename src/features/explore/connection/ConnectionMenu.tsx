import { Cable, ChevronDown, SquareTerminal } from 'lucide-react'
import { useId, useState } from 'react'
import { serverInfo } from '../../../servers/registry.ts'
import { configure, settingsFor, useHost } from '../../connections/store.ts'
import { REVISIONS } from '../../../host/exchange.ts'
import { Segmented } from '../../../ui/Segmented.tsx'
import { Boundary } from '../../../ui/Boundary.tsx'
import { LABELS } from '../../../ui/labels.ts'
import { UnthrottledSuspense, lazyWithRetry } from '../../../ui/lazy.tsx'
import './connection-menu.css'

const RawConsole = lazyWithRetry(() => import('./RawConsole.tsx'))

const TRANSPORTS = [
  { value: 'memory', label: LABELS.inMemory },
  { value: 'http', label: LABELS.streamableHttp },
] as const

export function ConnectionMenu({ server }: { server: string }) {
  const id = useId()
  const settings = useHost((host) => host.settings)
  const { revision, transport } = settingsFor(server, settings)
  const listed = useHost((host) => host.servers[server])
  const open = listed?.is === 'listed' ? listed : undefined
  const { kind, transports } = serverInfo(server)
  const spoken = (kind === 'url' && open?.line.revision) || revision
  const [raw, setRaw] = useState(false)

  return (
    <>
      <button className="button small" title="Revision, transport and raw frames" popoverTarget={id}>
        <Cable />
        <span className="visually-hidden">Connection:</span> {spoken}
        {transport === 'http' && ' · HTTP'}
        <ChevronDown />
      </button>
      <div id={id} className="connection-menu" popover="auto">
        <h2>Protocol revision</h2>
        <Segmented
          label="Protocol revision"
          value={revision}
          options={REVISIONS.map((value) => ({ value, label: value }))}
          onChange={(revision) => configure({ revision })}
        />
        <h2>Transport</h2>
        {kind === 'url' ? (
          <p className="muted small">A URL is always reached over Streamable HTTP.</p>
        ) : kind === 'learner' ? (
          <p className="muted small">Your server is reached over a message port, which stands in for stdio.</p>
        ) : (
          <>
            <Segmented
              label="Transport"
              value={transport}
              options={TRANSPORTS.filter(({ value }) => transports.includes(value))}
              onChange={(transport) => configure({ transport })}
            />
            <p className="muted small">HTTP adds real headers, statuses and event streams, all inside this page.</p>
          </>
        )}
        <button className="button" disabled={!open} onClick={() => setRaw(true)}>
          <SquareTerminal />
          Send a raw frame
        </button>
      </div>
      {raw && open && (
        <Boundary name="The console">
          <UnthrottledSuspense>
            <RawConsole server={server} line={open.line} listing={open.listing} onClose={() => setRaw(false)} />
          </UnthrottledSuspense>
        </Boundary>
      )}
    </>
  )
}
