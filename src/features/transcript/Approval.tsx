import type { ReactNode } from 'react'
import type { ToolCall } from '../../host/agent/model.ts'
import { LABELS } from '../../ui/labels.ts'
import { singleClick } from '../../ui/single-click.ts'
import { useScrollIntoView } from '../../ui/use-scroll-into-view.ts'
import { CallText } from './Calls.tsx'

interface Props {
  label: string
  call: ToolCall
  decide: (allowed: boolean) => void
  /** Why the host asks. */
  children: ReactNode
}

/** Asks the user before a call that may write. */
export function Approval({ label, call, decide, children }: Props) {
  const ref = useScrollIntoView<HTMLDivElement>()
  return (
    <div ref={ref} className="notice stack" data-tone="warn" role="group" aria-label={label}>
      <p role="alert">{children}</p>
      <CallText call={call} />
      <div className="row">
        <button className="button primary" onClick={singleClick(() => decide(true))}>
          {LABELS.allow}
        </button>
        <button className="button" onClick={singleClick(() => decide(false))}>
          {LABELS.deny}
        </button>
      </div>
    </div>
  )
}
