import type { ReactNode } from 'react'
import { serverLabel, settingsFor, useHost } from '../connections/store.ts'
import { open, serverOf, SIDES, useExplore } from './store.ts'
import { ConnectionMenu } from './connection/ConnectionMenu.tsx'
import { LiveDiagram } from '../diagram/LiveDiagram.tsx'
import { CallerPicker } from '../connections/Callers.tsx'
import { Segmented } from '../../ui/Segmented.tsx'
import { Boundary } from '../../ui/Boundary.tsx'

export function Toolbar({ children }: { children?: ReactNode }) {
  const side = useExplore((state) => state.side)
  const server = useExplore(serverOf)
  const hasRun = useHost((host) => host.runs > 0)
  const sides = SIDES.filter((id) => id !== 'mine' || hasRun || id === side)
  return (
    <div className="toolbar">
      <Segmented
        label="Server"
        value={side}
        options={sides.map((id) => ({ value: id, label: serverLabel(id), server: id }))}
        onChange={(server) => open({ server })}
      />
      <ConnectionMenu server={server} />
      {(side === 'monsters' || side === 'mine') && <CallerPicker />}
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
