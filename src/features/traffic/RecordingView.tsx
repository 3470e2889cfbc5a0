import type { MouseEvent } from 'react'
import { flushSync } from 'react-dom'
import { backToLive, type OpenRecording } from './recording.ts'
import { TrafficContext } from './context.ts'
import { WireView } from './WireView.tsx'

/** Closing the recording removes this button, so the focus moves to the panel's switch. */
function leave({ currentTarget }: MouseEvent) {
  const panel = currentTarget.closest('.traffic')
  flushSync(backToLive)
  panel?.querySelector<HTMLElement>(':checked')?.focus()
}

export function RecordingView({ name, exportedAt, view }: OpenRecording) {
  const when = new Date(exportedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })
  return (
    <TrafficContext value={view}>
      <WireView>
        <div className="notice small traffic-notice" data-tone="warn">
          <p role="status">
            <strong>{name}</strong>, exported {when}. This is not live.
          </p>
          <button className="button" autoFocus onClick={leave}>
            Back to live
          </button>
        </div>
      </WireView>
    </TrafficContext>
  )
}
