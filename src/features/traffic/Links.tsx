import { CornerDownRight, CornerLeftUp } from 'lucide-react'
import type { Exchange } from '../../host/exchange.ts'
import { linksOf } from './links.ts'
import { useTrafficView } from './context.ts'

const SHOWN = 4

export function Links({ exchange }: { exchange: Exchange }) {
  const { wire, useTraffic, showExchange } = useTrafficView()
  // Render again when the log changes, since a retry or a progress notification can come after this exchange has ended.
  useTraffic((state) => state.shown)
  const links = linksOf(wire, exchange)
  if (links.length === 0) return null
  return (
    <div className="row traffic-links" role="group" aria-label="Related exchanges">
      {links.length > SHOWN && <span className="small muted">The last {SHOWN}:</span>}
      {links.slice(-SHOWN).map(({ label, exchange: { id } }) => (
        <button key={id} type="button" className="button chip" onClick={() => showExchange(id)}>
          {id < exchange.id ? <CornerLeftUp aria-hidden /> : <CornerDownRight aria-hidden />} {label}
        </button>
      ))}
    </div>
  )
}
