import { useState } from 'react'
import type { Exchange } from '../../host/exchange.ts'
import { formatCount } from '../../ui/format.ts'
import { FramesTab } from '../traffic/FramesTab.tsx'
import { appearanceOf } from '../traffic/status.tsx'
import '../traffic/detail.css'

/** Shows the result's own copy of its exchanges, which outlives the wire log. */
export function Frames({ exchanges }: { exchanges: Exchange[] }) {
  // Starts at the last call, which decided the outcome.
  const [at, setAt] = useState(exchanges.length - 1)
  const exchange = exchanges[at]
  if (!exchange) return <p className="muted">No call was made, so there are no frames.</p>
  return (
    <section className="stack" aria-label="Frames">
      <div className="row">
        <h3>Frames of {formatCount(exchanges.length, 'call')}</h3>
        <select
          aria-label="Call"
          className="evals-call"
          value={at}
          onChange={({ target }) => setAt(Number(target.value))}
        >
          {exchanges.map((each, index) => (
            <option key={each.id} value={index}>
              {index + 1}. {(each.subject ?? each.method).slice(0, 60)}: {appearanceOf(each).label}
            </option>
          ))}
        </select>
      </div>
      <div className="evals-frames">
        <FramesTab key={exchange.id} exchange={exchange} explain={false} />
      </div>
    </section>
  )
}
