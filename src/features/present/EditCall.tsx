import { useEffect, useLayoutEffect, useRef } from 'react'
import { connectionTo } from '../connections/store.ts'
import { serverOf, useExplore } from '../explore/store.ts'
import { usePrimitive } from '../explore/hooks.ts'
import { PrimitiveSelect } from '../explore/PrimitiveList.tsx'
import { RequestPanel } from '../explore/RequestPanel.tsx'
import { ResultPanel } from '../explore/result/ResultPanel.tsx'

/** Explore's own panels, on the server and caller of the beat. */
export function EditCall() {
  const server = useExplore(serverOf)
  // A failure shows in place of the request.
  useEffect(() => void connectionTo(server).catch(() => {}), [server])

  const panels = useRef<HTMLDivElement>(null)
  const hasForm = Boolean(usePrimitive())
  // Before the next key arrives, so that the speaker can type at once.
  useLayoutEffect(() => {
    const field = panels.current?.querySelector<HTMLElement>('.args-editor :is(input, textarea, select)')
    field?.focus()
    if (field instanceof HTMLInputElement) field.select()
  }, [hasForm])

  return (
    <div ref={panels} className="slide-pair slide-edit" data-server={server}>
      <div className="stack">
        <PrimitiveSelect />
        <RequestPanel />
      </div>
      <ResultPanel />
    </div>
  )
}
