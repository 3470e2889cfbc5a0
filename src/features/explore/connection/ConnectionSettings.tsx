import { SquareTerminal } from 'lucide-react'
import { useState } from 'react'
import { serverInfo } from '../../../servers/registry.ts'
import { CallerPicker } from '../../connections/Callers.tsx'
import { configure, settingsFor, useHost } from '../../connections/store.ts'
import { useRoute } from '../../router/router.ts'
import { REVISIONS } from '../../../host/exchange.ts'
import { Segmented } from '../../../ui/Segmented.tsx'
import { Boundary } from '../../../ui/Boundary.tsx'
import { LABELS } from '../../../ui/labels.ts'
import { UnthrottledSuspense, lazyWithRetry } from '../../../ui/lazy.tsx'
import './connection-settings.css'

const RawConsole = lazyWithRetry(() => import('./RawConsole.tsx'))

const TRANSPORTS = [
  { value: 'memory', label: LABELS.inMemory },
  { value: 'http', label: LABELS.streamableHttp },
] as const

export function ConnectionSettings({ id, server }: { id: string; server: string }) {
  const settings = useHost((host) => host.settings)
  const { revision, transport } = settingsFor(server, settings)
  const listed = useHost((host) => host.servers[server])
  const open = listed?.is === 'listed' ? listed : undefined
  const { kind, transports, takesCaller } = serverInfo(server)
  const withoutLesson = useRoute((route) => route.view === 'explore')
  const [raw, setRaw] = useState(false)

  return (
    <div id={id} className="connection-settings" role="group" aria-label="Connection settings">
      {takesCaller && <CallerPicker />}
      {server === 'monsters' && withoutLesson && (
        <a className="button" href="#/oauth">
          Sign in with OAuth
        </a>
      )}
      <div className="setting">
        <span>{LABELS.revision}</span>
        <Segmented
          label={LABELS.revision}
          value={revision}
          options={REVISIONS.map((value) => ({ value, label: value }))}
          onChange={(revision) => configure({ revision })}
        />
      </div>
      <div className="setting">
        <span>{LABELS.transport}</span>
        {kind === 'url' ? (
          `Always ${LABELS.streamableHttp}`
        ) : kind === 'learner' ? (
          'A message port, which stands in for stdio'
        ) : (
          <Segmented
            label={LABELS.transport}
            value={transport}
            options={TRANSPORTS.filter(({ value }) => transports.includes(value))}
            onChange={(transport) => configure({ transport })}
          />
        )}
      </div>
      <button className="button" disabled={!open} onClick={() => setRaw(true)}>
        <SquareTerminal />
        {LABELS.rawFrame}
      </button>
      {raw && open && (
        <Boundary name="The console">
          <UnthrottledSuspense>
            <RawConsole server={server} line={open.line} listing={open.listing} onClose={() => setRaw(false)} />
          </UnthrottledSuspense>
        </Boundary>
      )}
    </div>
  )
}
