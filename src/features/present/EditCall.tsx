import { useEffect } from 'react'
import { connectionTo } from '../connections/store.ts'
import { serverOf, useExplore } from '../explore/store.ts'
import { PrimitiveSelect } from '../explore/PrimitiveList.tsx'
import { RequestPanel } from '../explore/RequestPanel.tsx'
import { ResultPanel } from '../explore/result/ResultPanel.tsx'

/** Explore's own panels, on the server and caller of the beat. */
export function EditCall() {
  const server = useExplore(serverOf)
  // A failure shows in place of the request.
  useEffect(() => void connectionTo(server).catch(() => {}), [server])
  return (
    <div className="slide-pair slide-edit" data-server={server}>
      <div className="stack">
        <PrimitiveSelect />
        <RequestPanel />
      </div>
      <ResultPanel />
    </div>
  )
}
