import { GitCompareArrows, MessageCircleQuestion, Pencil, Pin } from 'lucide-react'
import { lazy, memo, Suspense, useState } from 'react'
import type { Exchange } from '../../host/exchange.ts'
import { setBaseline, useTraffic, wire } from '../../state/traffic.ts'
import { IconButton } from '../parts/IconButton.tsx'
import { Segmented } from '../parts/Segmented.tsx'
import './detail.css'
import { FramesTab } from './FramesTab.tsx'
import { explainMethod } from './methods.ts'
import { STATUSES } from './status.tsx'

const DiffTab = lazy(() => import('./DiffTab.tsx'))
const HttpTab = lazy(() => import('./HttpTab.tsx'))
const ResendDialog = lazy(() => import('./ResendDialog.tsx'))

export const ExchangeDetail = memo(function ExchangeDetail({
  exchange,
  pinned,
}: {
  exchange: Exchange
  pinned: boolean
}) {
  const baseline = useTraffic((state) => state.baseline)
  const [chosenTab, setTab] = useState('Frames')
  const [explain, setExplain] = useState(false)
  const [resending, setResending] = useState<Exchange>()
  const { id, kind, method, subject, request, http } = exchange
  const status = STATUSES[exchange.status]

  const tabs = Object.entries({
    Frames: kind !== 'http' && <FramesTab key={id} exchange={exchange} explain={explain} />,
    HTTP: http && <HttpTab http={http} />,
    Diff: baseline && <DiffTab before={baseline} after={exchange} />,
  }).filter(([, view]) => view)
  const [tab = '', view] = tabs.find(([name]) => name === chosenTab) ?? tabs[0] ?? []

  function toggleDiff() {
    setBaseline(baseline ? undefined : exchange)
    setTab(baseline ? 'Frames' : 'Diff')
  }

  return (
    <div className="traffic-detail" role="group" aria-label="Selected exchange" data-server={exchange.server}>
      <div className="traffic-about">
        <div className="traffic-title">
          <h3>{method.slice(0, 100)}</h3>
          <span className="badge" data-tone={status.tone}>
            {status.label}
          </span>
          <div className="traffic-actions push">
            <button
              type="button"
              className="button quiet small"
              title="Explain each field"
              aria-pressed={explain}
              onClick={() => setExplain(!explain)}
            >
              <MessageCircleQuestion aria-hidden /> Explain
            </button>
            <IconButton icon={Pin} label="Pin" aria-pressed={pinned} onClick={() => wire.togglePin(id)} />
            <IconButton
              icon={GitCompareArrows}
              label="Diff with another exchange"
              aria-pressed={Boolean(baseline)}
              onClick={toggleDiff}
            />
            <IconButton
              icon={Pencil}
              label="Edit and resend"
              disabled={request.from !== 'client' || kind === 'http'}
              onClick={() => setResending(exchange)}
            />
          </div>
        </div>
        <p className="small muted">
          {subject && <b>{subject.slice(0, 100)}: </b>}
          {explainMethod(exchange)} {status.meaning}
        </p>
        {tabs.length > 1 && (
          <Segmented
            label="Detail"
            value={tab}
            options={tabs.map(([name]) => ({ value: name, label: name }))}
            onChange={setTab}
          />
        )}
      </div>
      <Suspense>{view}</Suspense>
      <Suspense>{resending && <ResendDialog exchange={resending} onClose={() => setResending(undefined)} />}</Suspense>
    </div>
  )
})
