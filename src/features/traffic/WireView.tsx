import { ArrowLeftRight, Download, FolderOpen, Search, Trash2 } from 'lucide-react'
import { useDeferredValue, useEffect, useState, type ReactNode } from 'react'
import { exportTraffic } from './store.ts'
import { usePostgres } from '../database/store.ts'
import { wire as liveWire } from '../engines.ts'
import { download } from '../../ui/download.ts'
import { formatBytes, formatCount } from '../../ui/format.ts'
import { FilePicker } from '../../ui/FilePicker.tsx'
import { Menu } from '../../ui/Menu.tsx'
import { Boundary } from '../../ui/Boundary.tsx'
import { UnthrottledSuspense, lazyWithRetry } from '../../ui/lazy.tsx'
import { ExchangeList } from './ExchangeList.tsx'
import { FilterBar } from './FilterBar.tsx'
import { ImportNotice } from './ImportNotice.tsx'
import { importRecording } from './recording.ts'
import { useTrafficView } from './context.ts'

const loadDetail = async () => ({ default: (await import('./ExchangeDetail.tsx')).ExchangeDetail })
const ExchangeDetail = lazyWithRetry(loadDetail)
const SequenceView = lazyWithRetry(() => import('./SequenceView.tsx'))

export function WireView({ children }: { children?: ReactNode }) {
  const { live, wire, useTraffic, clearFilter } = useTrafficView()
  const { shown, selected, filter } = useTraffic()
  const [searching, setSearching] = useState(false)
  const [sequence, setSequence] = useState(false)
  // Laying out frames can be slow, and must not hold up a click or a key.
  const open = useDeferredValue(wire.get(selected ?? 0))
  const filtered = Boolean(filter.search.trim() || filter.server || filter.show !== 'all')
  const filtering = searching || filtered
  const { bytes, dropped } = wire.totals

  // Once Postgres no longer needs the network, the detail is fetched ahead. A failure shows when an exchange is opened.
  const ready = usePostgres(({ status }) => status.is === 'ready')
  useEffect(() => {
    if (ready) loadDetail().catch(() => {})
  }, [ready])

  function toggleFilter() {
    if (filtering) clearFilter()
    setSearching(!filtering)
  }

  return (
    <>
      <div className="panel-head">
        <span className="small muted" title="Exchanges, and the size of their frames">
          {filtered
            ? `${shown.ids.length.toLocaleString('en')} matching`
            : `${shown.ids.length.toLocaleString('en')} · ${formatBytes(bytes)}`}
        </span>
        <FilePicker onPick={importRecording}>
          {(pickFile) => (
            <Menu
              label="Options"
              of="the traffic"
              items={[
                { id: 'searchTraffic', icon: Search, pressed: filtering, onPick: toggleFilter },
                {
                  id: 'sequenceDiagram',
                  icon: ArrowLeftRight,
                  pressed: sequence,
                  onPick: () => setSequence(!sequence),
                },
                { id: 'importTraffic', icon: FolderOpen, onPick: pickFile },
                live && {
                  id: 'exportTraffic',
                  icon: Download,
                  onPick: () => download('mcp-traffic.json', exportTraffic()),
                },
                live && { id: 'clearTraffic', icon: Trash2, onPick: () => liveWire.clear() },
              ]}
            />
          )}
        </FilePicker>
      </div>
      {children}
      <ImportNotice />
      {filtering && <FilterBar />}
      {dropped > 0 && (
        <p className="notice small" data-tone="warn">
          Log full: dropped the oldest {formatCount(dropped, 'exchange')}. Pins stay.
        </p>
      )}
      <div className="traffic-rows" data-view={sequence ? 'sequence' : 'list'}>
        {shown.ids.length === 0 ? (
          <p className="empty">
            {filtered
              ? 'No exchange matches this filter.'
              : live
                ? 'No traffic yet. Make a call to see its frames.'
                : 'This recording is empty.'}
          </p>
        ) : (
          <UnthrottledSuspense>{sequence ? <SequenceView /> : <ExchangeList />}</UnthrottledSuspense>
        )}
      </div>
      {open ? (
        <Boundary resetKeys={[open.id]} name="This exchange">
          <UnthrottledSuspense>
            <ExchangeDetail exchange={open} pinned={wire.pinned.has(open.id)} />
          </UnthrottledSuspense>
        </Boundary>
      ) : (
        <p className="empty">
          Each row is a message between a client and a server, with its reply. Pick one to read it
          {live && ', or make a call'}.
        </p>
      )}
    </>
  )
}
