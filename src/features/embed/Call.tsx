import { useEffect } from 'react'
import { CALLERS } from '../../playground/callers.ts'
import { serverInfo } from '../../servers/registry.ts'
import { connectionTo, useHost } from '../connections/store.ts'
import { RequestPanel } from '../explore/RequestPanel.tsx'
import { ResultPanel } from '../explore/result/ResultPanel.tsx'
import { serverOf, useExplore } from '../explore/store.ts'
import { DataState } from './DataState.tsx'

export function Call() {
  const server = useExplore(serverOf)
  const caller = useHost(({ settings }) => CALLERS.find(({ token }) => token === settings.demoToken))
  const { label, takesCaller } = serverInfo(server)
  // A failure shows in place of the request.
  useEffect(() => void connectionTo(server).catch(() => {}), [server])
  return (
    <div className="embed-view" data-server={server}>
      <header className="row">
        <h2>{label}</h2>
        <span className="muted">A real MCP server in this page{takesCaller && `, called as ${caller?.label}`}</span>
        <DataState />
      </header>
      <div className="embed-pair">
        <RequestPanel />
        <ResultPanel />
      </div>
    </div>
  )
}
