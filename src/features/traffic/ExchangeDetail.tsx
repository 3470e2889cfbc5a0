import { Code, GitCompareArrows, MessageCircleQuestion, Pencil, Pin } from 'lucide-react'
import { memo, useState } from 'react'
import type { Exchange } from '../../host/exchange.ts'
import { logs } from '../engines.ts'
import { Menu } from '../../ui/Menu.tsx'
import { Segmented } from '../../ui/Segmented.tsx'
import { UnthrottledSuspense, lazyWithRetry } from '../../ui/lazy.tsx'
import type { SourceTarget } from '../source/SourceDialog.tsx'
import './detail.css'
import { FramesTab } from './FramesTab.tsx'
import { Links } from './Links.tsx'
import { explainMethod } from './methods.ts'
import { LABELS, type ExchangeTab } from '../../ui/labels.ts'
import { useTrafficView } from './context.ts'
import { appearanceOf } from './status.tsx'

const DiffTab = lazyWithRetry(() => import('./DiffTab.tsx'))
const HttpTab = lazyWithRetry(() => import('./HttpTab.tsx'))
const InsideTab = lazyWithRetry(() => import('./logs/InsideTab.tsx'))
const ResendDialog = lazyWithRetry(() => import('./ResendDialog.tsx'))
const SourceDialog = lazyWithRetry(() => import('../source/SourceDialog.tsx'))

interface Props {
  exchange: Exchange
  pinned: boolean
}

export const ExchangeDetail = memo(function ExchangeDetail({ exchange, pinned }: Props) {
  const { live, wire, useTraffic, setTab, setBaseline } = useTrafficView()
  const baseline = useTraffic((state) => state.baseline)
  const chosenTab = useTraffic((state) => state.tab) ?? (exchange.status === 'http-error' ? 'httpTab' : 'framesTab')
  const [explain, setExplain] = useState(false)
  const [resending, setResending] = useState<Exchange>()
  const [source, setSource] = useState<SourceTarget>()
  const { id, client, server, kind, method, request, transport, http } = exchange
  const appearance = appearanceOf(exchange)
  // Server logs exist only for live traffic, not for an imported recording.
  const tool =
    live &&
    exchange.method === 'tools/call' &&
    logs.of(exchange).find(({ errorCode }) => errorCode !== 'unknown_tool')?.tool

  const views = {
    framesTab: kind !== 'http' && <FramesTab key={id} exchange={exchange} explain={explain} />,
    httpTab: transport === 'http' && <HttpTab key={id} exchange={exchange} explain={explain} />,
    insideTab: live && kind !== 'http' && <InsideTab key={id} exchange={exchange} onSource={setSource} />,
    diffTab: baseline && <DiffTab before={baseline} after={exchange} />,
  }
  const tabs = (Object.keys(views) as ExchangeTab[]).filter((id) => views[id])
  const tab = tabs.includes(chosenTab) ? chosenTab : (tabs[0] ?? chosenTab)
  const view = views[tab]

  function toggleDiff() {
    setBaseline(baseline ? undefined : exchange)
    setTab(baseline ? undefined : 'diffTab')
  }

  return (
    <div className="traffic-detail" role="group" aria-label="Selected exchange" data-server={server}>
      <div className="traffic-about">
        <div className="traffic-title small muted">
          <h3>{method.slice(0, 100)}</h3>{' '}
          <span className="badge" data-tone={appearance.tone}>
            {appearance.label}
          </span>{' '}
          {http?.status && <span className="badge">HTTP {http.status}</span>} {explainMethod(exchange)}{' '}
          {appearance.meaning} {client && `This is a second hop: the client is part of ${client}, not of the host.`}
        </div>
        <Links exchange={exchange} />
        <div className="traffic-tabs">
          <Segmented
            label="Detail"
            value={tab}
            options={tabs.map((value) => ({ value, label: LABELS[value] }))}
            onChange={setTab}
          />
          <div className="traffic-actions push">
            <button
              className="button quiet"
              title="Explain each field and header"
              aria-pressed={explain}
              onClick={() => setExplain(!explain)}
            >
              <MessageCircleQuestion aria-hidden /> {LABELS.explain}
            </button>
            <Menu
              label="Actions"
              of="this exchange"
              items={[
                !!tool && {
                  id: 'toolSource',
                  icon: Code,
                  onPick: () => setSource({ server, kind: 'tool', name: tool }),
                },
                { id: 'pin', icon: Pin, pressed: pinned, onPick: () => wire.togglePin(id) },
                { id: 'diff', icon: GitCompareArrows, pressed: Boolean(baseline), onPick: toggleDiff },
                live && {
                  id: 'resend',
                  icon: Pencil,
                  // The host can send only on its own connections.
                  disabled: request.from !== 'client' || kind === 'http' || Boolean(client),
                  onPick: () => setResending(exchange),
                },
              ]}
            />
          </div>
        </div>
      </div>
      <UnthrottledSuspense>{view}</UnthrottledSuspense>
      <UnthrottledSuspense>
        {resending && <ResendDialog exchange={resending} onClose={() => setResending(undefined)} />}
      </UnthrottledSuspense>
      <UnthrottledSuspense>
        {source && <SourceDialog {...source} onClose={() => setSource(undefined)} />}
      </UnthrottledSuspense>
    </div>
  )
})
