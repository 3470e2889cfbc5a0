import { Download, Trash2 } from 'lucide-react'
import { useState } from 'react'
import type { LoggedCall } from '../../../playground/call-log.ts'
import { showExchangeOf, useLogChanges, useLogFilter } from './store.ts'
import { logs, wire } from '../../engines.ts'
import { download } from '../../../ui/download.ts'
import { formatCount, formatMs } from '../../../ui/format.ts'
import { IconButton } from '../../../ui/IconButton.tsx'
import { StatusIcon, STATUSES } from '../status.tsx'
import { VirtualList } from '../VirtualList.tsx'
import { filterCalls, toJsonLines } from './log-lines.ts'
import { LogFilterBar } from './LogFilterBar.tsx'
import './logs.css'
import { ToolStats } from './ToolStats.tsx'

export default function LogsView() {
  useLogChanges()
  const all = logs.all()
  const calls = filterCalls(all, useLogFilter())
  const [selected, setSelected] = useState<LoggedCall>()
  const [withoutExchange, setWithoutExchange] = useState<LoggedCall>()
  const { dropped } = logs.totals

  return (
    <>
      <div className="panel-head">
        <span className="small muted">
          {calls.length < all.length && `${calls.length.toLocaleString('en')} of `}
          {formatCount(all.length, 'call')}
        </span>
        <div className="traffic-actions push">
          <IconButton
            icon={Download}
            label="Export these lines as JSON Lines"
            disabled={calls.length === 0}
            onClick={() => download('mcp-logs.jsonl', toJsonLines(calls, wire.secrets))}
          />
          <IconButton icon={Trash2} label="Clear logs" onClick={() => logs.clear()} />
        </div>
      </div>
      <LogFilterBar calls={all} />
      {dropped > 0 && (
        <p className="notice small" data-tone="warn">
          Log full: dropped the oldest {formatCount(dropped, 'line')}. The figures leave them out.
        </p>
      )}
      {calls.length === 0 ? (
        <p className="empty">
          {all.length > 0
            ? 'No line matches this filter.'
            : 'No log lines yet. The servers in this page write one for each tool call, for their operator.'}
        </p>
      ) : (
        <>
          <ToolStats calls={calls} />
          <p className="logs-hint small muted" aria-live="polite">
            {withoutExchange && withoutExchange === selected
              ? 'Traffic no longer holds this line’s exchange: it was cleared or dropped.'
              : 'The operator’s log, which no client sees. Pick a line to open its exchange.'}
          </p>
          <VirtualList
            label="Log lines"
            count={calls.length}
            selected={selected ? calls.lastIndexOf(selected) : -1}
            reveal={selected}
            onSelect={(index) => setSelected(calls[index])}
            onOpen={(index) => calls[index] && !showExchangeOf(calls[index]) && setWithoutExchange(calls[index])}
            row={(index) => calls[index] && <Row {...calls[index]} />}
          />
        </>
      )}
    </>
  )
}

function Row({ server, at, tool, userId, ok, errorCode, reason, durationMs }: LoggedCall) {
  return (
    <div className="traffic-row" data-server={server} title={[at, userId, reason].filter(Boolean).join(' · ')}>
      <StatusIcon appearance={ok ? STATUSES.ok : STATUSES['tool-error']} />{' '}
      <span className="traffic-server">{server}</span>{' '}
      <span className="traffic-method">
        {tool} <span className="muted">{[errorCode, userId, reason].filter(Boolean).join(' · ')}</span>
      </span>{' '}
      <span className="traffic-figure traffic-spare">{new Date(at).toLocaleTimeString('en-GB')}</span>{' '}
      <span className="traffic-figure">{formatMs(durationMs)}</span>
    </div>
  )
}
