import type { ReactNode } from 'react'
import { configure, REVISIONS, serverLabel, useHost } from '../../state/connections.ts'
import { open, serverOf, SIDES, useExplore } from '../../state/explore.ts'
import { LiveDiagram } from '../diagram/LiveDiagram.tsx'
import { Segmented } from '../parts/Segmented.tsx'
import { Boundary } from '../shell/Boundary.tsx'

export function Toolbar({ children }: { children?: ReactNode }) {
  const side = useExplore((state) => state.side)
  const revision = useHost((host) => host.settings.revision)
  return (
    <div className="toolbar">
      <Segmented
        label="Server"
        value={side}
        options={SIDES.map((id) => ({ value: id, label: serverLabel(id), server: id }))}
        onChange={(server) => open({ server })}
      />
      <div className="setting">
        <span aria-hidden>Revision</span>
        <Segmented
          label="Protocol revision"
          value={revision}
          options={REVISIONS.map((value) => ({ value, label: value }))}
          onChange={(revision) => configure({ revision })}
        />
      </div>
      {children}
    </div>
  )
}

export function Diagram() {
  const server = useExplore(serverOf)
  return (
    <div className="diagram-slot">
      <Boundary name="The diagram">
        <LiveDiagram server={server} transport="memory" />
      </Boundary>
    </div>
  )
}
