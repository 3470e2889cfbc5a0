import { MoveLeft, Pin } from 'lucide-react'
import { memo } from 'react'
import type { Exchange } from '../../host/exchange.ts'
import { summaryOf } from './summary.ts'
import { formatBytes, formatMs } from '../../ui/format.ts'
import { useTrafficView } from './context.ts'
import { appearanceOf, StatusIcon } from './status.tsx'
import { VirtualList } from './VirtualList.tsx'

export function ExchangeList() {
  const { wire, useTraffic, showExchange } = useTrafficView()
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
  const { client, server, kind, method, request, response, http } = exchange
  const summary = summaryOf(exchange)
  return (
    <div className="traffic-row" data-server={server}>
      <StatusIcon appearance={appearanceOf(exchange)} />{' '}
      {client && (
        <span
          className="traffic-hop"
          data-server={client}
          role="img"
          aria-label={`From ${client} to`}
          title={`Sent by ${client}`}
        />
      )}
      <span className="traffic-server" title={server}>
        {server}
      </span>{' '}
      <span className="traffic-method" title={`${method.slice(0, 100)} ${summary}`}>
        {request.from === 'server' && kind === 'request' && <MoveLeft role="img" aria-label="From the server" />}
        {pinned && <Pin role="img" aria-label="Pinned" />} {method.slice(0, 100)}{' '}
        <span className="muted">{summary}</span>
      </span>{' '}
      {http?.status && (
        <span className="badge" title="HTTP status" data-tone={http.status < 400 ? undefined : 'danger'}>
          {http.status}
        </span>
      )}{' '}
      {response && <span className="traffic-figure">{formatMs(response.at - request.at)}</span>}{' '}
      {kind !== 'http' && (
        <span className={`traffic-figure ${http ? 'traffic-spare' : ''}`}>
          {formatBytes(request.bytes + (response?.bytes ?? 0))}
        </span>
      )}
    </div>
  )
})
