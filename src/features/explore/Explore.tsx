import { useEffect } from 'react'
import { connectionTo, useHost } from '../connections/store.ts'
import { serverOf, useExplore } from './store.ts'
import { ResultPanel } from './result/ResultPanel.tsx'
import { Boundary } from '../../ui/Boundary.tsx'
import { useHasWidth, useWide } from './hooks.ts'
import { LazyTraffic } from './LazyTraffic.tsx'
import { PrimitiveList, PrimitiveSelect } from './PrimitiveList.tsx'
import { RequestPanel } from './RequestPanel.tsx'
import { ServerIntro } from './ServerIntro.tsx'
import { SideColumn } from './SideColumn.tsx'
import { Diagram, Toolbar } from './Toolbar.tsx'
import './explore.css'

// Made once, so that a change of server redraws only the panels that subscribe to it.
const request = (
  <Boundary name="The request">
    <RequestPanel />
  </Boundary>
)
const traffic = (
  <Boundary name="The traffic">
    <LazyTraffic />
  </Boundary>
)

const columns = (
  <div className="fills-screen">
    <SideColumn side="left" label="Width of the list" initialWidth={19}>
      <section className="panel primitives" aria-label="What the server offers">
        <Boundary name="The list">
          <ServerIntro />
          <PrimitiveList folds />
        </Boundary>
      </section>
    </SideColumn>
    <div className="request-and-result">
      {request}
      <Boundary name="The result">
        <ResultPanel />
      </Boundary>
    </div>
    <SideColumn side="right" label="Width of the traffic" initialWidth={35}>
      {traffic}
    </SideColumn>
  </div>
)

const twoColumns = (
  <div className="fills-screen two-columns">
    <div className="request-and-result">
      <Boundary name="The list">
        <ServerIntro />
        <PrimitiveSelect />
      </Boundary>
      {request}
      <ResultPanel />
    </div>
    <SideColumn side="right" label="Width of the traffic" initialWidth={47}>
      <Diagram />
      {traffic}
    </SideColumn>
  </div>
)

const column = (
  <div className="stack one-column">
    <Boundary name="The list">
      <ServerIntro />
      <PrimitiveSelect />
    </Boundary>
    {request}
    <Boundary name="The result">
      <ResultPanel scrollsIntoView />
    </Boundary>
    <Diagram />
    <div className="traffic-slot">{traffic}</div>
  </div>
)

export function Explore() {
  const server = useExplore(serverOf)
  const settings = useHost((host) => host.settings)
  const wide = useWide()
  const roomy = useHasWidth(62)
  // A failure shows in place of the request.
  useEffect(() => void connectionTo(server).catch(() => {}), [server, settings])

  return (
    <div className="explore" data-server={server}>
      <Boundary name="The toolbar">
        <Toolbar>{roomy && <Diagram />}</Toolbar>
      </Boundary>
      {roomy ? columns : wide ? twoColumns : column}
    </div>
  )
}
