import { useEffect, useState } from 'react'
import { MY_SERVER } from '../../servers/registry.ts'
import { connectionTo, useHost } from '../connections/store.ts'
import { open, useExplore } from '../explore/store.ts'
import { useWide } from '../explore/hooks.ts'
import { LazyTraffic } from '../explore/LazyTraffic.tsx'
import { ListingProblems } from '../explore/ListingProblems.tsx'
import { PrimitiveList } from '../explore/PrimitiveList.tsx'
import { RequestPanel } from '../explore/RequestPanel.tsx'
import { CallerPicker } from '../connections/Callers.tsx'
import { Segmented } from '../../ui/Segmented.tsx'
import { ResultPanel } from '../explore/result/ResultPanel.tsx'
import { UnthrottledSuspense, lazyWithRetry } from '../../ui/lazy.tsx'
import { LABELS } from '../../ui/labels.ts'

const AskModel = lazyWithRetry(() => import('./AskModel.tsx'))

const TABS = [
  { value: 'try', label: 'Try it' },
  { value: 'ask', label: LABELS.askAModel },
  { value: 'traffic', label: LABELS.traffic },
] as const

/** Explore's own panels, pointed at the learner's server. */
export function TryIt() {
  const hasRun = useHost((host) => host.runs > 0)
  const listed = useHost((host) => host.servers[MY_SERVER.id])
  const settings = useHost((host) => host.settings)
  const shown = useExplore((state) => state.selected === MY_SERVER.id)
  const [tab, setTab] = useState<'try' | 'ask' | 'traffic'>('try')
  const wide = useWide()

  useEffect(() => {
    if (hasRun && !shown) open({ server: MY_SERVER.id })
  }, [hasRun, shown])
  // A failure shows among the problems.
  useEffect(() => {
    if (hasRun) connectionTo(MY_SERVER.id).catch(() => {})
  }, [hasRun, settings])

  if (!hasRun || !shown)
    return (
      <section className="panel build-try" aria-label={MY_SERVER.label}>
        <div className="empty stack">
          <p>
            Press <strong>{LABELS.run}</strong>, or <kbd>Ctrl</kbd>/<kbd>⌘</kbd> + <kbd>Enter</kbd>, to start this code
            as a real MCP server. Its tools appear here, ready to call.
          </p>
          <p className="small">It runs in a sandbox: it can reach Postgres, but not the network or this page.</p>
        </div>
      </section>
    )

  return (
    <section className="build-try" aria-label={MY_SERVER.label}>
      <div className="toolbar">
        <Segmented label="Show" value={tab} options={TABS} onChange={setTab} />
        <div className="push">
          <CallerPicker />
        </div>
      </div>
      {tab === 'traffic' ? (
        <div className="build-traffic">
          <LazyTraffic />
        </div>
      ) : listed?.is === 'failed' ? (
        <div className="panel build-rest">
          <p className="empty">The server did not start. Mend the problem under the code, then Run again.</p>
        </div>
      ) : tab === 'ask' ? (
        <UnthrottledSuspense>
          <AskModel />
        </UnthrottledSuspense>
      ) : (
        <>
          <ListingProblems listing={listed?.listing} />
          <div className="build-primitives">
            <PrimitiveList />
          </div>
          <RequestPanel />
          <ResultPanel scrollsIntoView={!wide} />
        </>
      )}
    </section>
  )
}
