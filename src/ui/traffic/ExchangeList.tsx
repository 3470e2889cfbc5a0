import { Pin } from 'lucide-react'
import { memo } from 'react'
import type { Exchange } from '../../host/exchange.ts'
import { serverLabel } from '../../state/connections.ts'
import { showExchange, useTraffic, wire } from '../../state/traffic.ts'
import { formatBytes, formatMs } from '../parts/format.ts'
import { StatusIcon } from './status.tsx'
import { VirtualList } from './VirtualList.tsx'

export function ExchangeList() {
  const { ids } = useTraffic((state) => state.shown)
  const selected = useTraffic((state) => state.selected)
  return (
    <VirtualList
      label="Exchanges"
      count={ids.length}
      selected={ids.lastIndexOf(selected ?? 0)}
      reveal={selected}
      onSelect={(index) => showExchange(ids[index] ?? 0)}
      row={(index) => {
        const exchange = wire.get(ids[index] ?? 0)
        return exchange && <Row exchange={exchange} pinned={wire.pinned.has(exchange.id)} />
      }}
    />
  )
}

const Row = memo(function Row({ exchange, pinned }: { exchange: Exchange; pinned: boolean }) {
  const { server, status, method, subject, request, response } = exchange
  return (
    <div className="traffic-row" data-server={server}>
      <StatusIcon status={status} /> <span className="traffic-server">{serverLabel(server)}</span>{' '}
      <span className="traffic-method">
        {pinned && <Pin role="img" aria-label="Pinned" />} {method.slice(0, 100)}{' '}
        <span className="muted">{subject?.slice(0, 100)}</span>
      </span>{' '}
      <span className="traffic-figure">{response && formatMs(response.at - request.at)}</span>{' '}
      <span className="traffic-figure">{formatBytes(request.bytes + (response?.bytes ?? 0))}</span>
    </div>
  )
})
