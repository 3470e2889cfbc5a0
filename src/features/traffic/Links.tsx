import { CornerDownRight, CornerLeftUp } from 'lucide-react'
import type { Exchange } from '../../host/exchange.ts'
import { linksOf } from './links.ts'
import { useTrafficView } from './context.ts'

const SHOWN = 4
const HOPS_SHOWN = 6

export function Links({ exchange }: { exchange: Exchange }) {
  const { wire, useTraffic, showExchange } = useTrafficView()
  // Render again when the log changes, since a retry or a progress notification can come after this exchange has ended.
  useTraffic((state) => state.shown)
  const links = linksOf(wire, exchange)
  if (links.length === 0) return null
  // A long run of progress must not push the other hop out.
  const hops = links.filter((link) => link.exchange.connection !== exchange.connection).slice(0, HOPS_SHOWN)
  const own = links.filter((link) => link.exchange.connection === exchange.connection)
  const chip = ({ label, exchange: { id } }: (typeof links)[number]) => (
    <button key={id} type="button" className="button chip" onClick={() => showExchange(id)}>
      {id < exchange.id ? <CornerLeftUp aria-hidden /> : <CornerDownRight aria-hidden />} {label}
    </button>
  )
  return (
    <div className="row traffic-links" role="group" aria-label="Related exchanges">
      {hops.map(chip)}
      {own.length > SHOWN && <span className="small muted">The last {SHOWN}:</span>}
      {own.slice(-SHOWN).map(chip)}
    </div>
  )
}
