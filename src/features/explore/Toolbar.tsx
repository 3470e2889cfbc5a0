import type { ReactNode } from 'react'
import { serverInfo, serverLabel } from '../../servers/registry.ts'
import { settingsFor, useAvailableServers, useHost } from '../connections/store.ts'
import { open, pickedOf, serverOf, SELECTABLE, useExplore } from './store.ts'
import { ConnectionMenu } from './connection/ConnectionMenu.tsx'
import { TablesButton } from '../database/TablesButton.tsx'
import { useRoute } from '../router/router.ts'
import { LiveDiagram } from '../diagram/LiveDiagram.tsx'
import { Segmented } from '../../ui/Segmented.tsx'
import { Boundary } from '../../ui/Boundary.tsx'

export function Toolbar({ children }: { children?: ReactNode }) {
  const selected = useExplore(pickedOf)
  const server = useExplore(serverOf)
  const available = useAvailableServers()
  const withoutLesson = useRoute((route) => route.view === 'explore')
  const shown = SELECTABLE.filter((id) => id === selected || available.includes(serverInfo(id)))
  return (
    <div className="toolbar">
      <Segmented
        label="Server"
        value={selected}
        options={shown.map((id) => ({ value: id, label: serverLabel(id), server: id }))}
        onChange={(server) => open({ server })}
      />
      <ConnectionMenu server={server} />
      {serverInfo(server).usesPostgres && withoutLesson && <TablesButton />}
      {children}
    </div>
  )
}

export function Diagram() {
  const server = useExplore(serverOf)
  const transport = useHost((host) => settingsFor(server, host.settings).transport)
  return (
    <div className="diagram-slot">
      <Boundary name="The diagram">
        <LiveDiagram server={server} transport={transport} />
      </Boundary>
    </div>
  )
}
