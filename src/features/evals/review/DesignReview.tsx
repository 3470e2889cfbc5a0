import { useEffect, useMemo } from 'react'
import { knowsDemoCallers, serverInfo } from '../../../servers/registry.ts'
import { configure, resolveServer, useAvailableServers, useHost } from '../../connections/store.ts'
import { disconnectFromUrl } from '../../explore/remote.ts'
import { reviewServer, useReview } from './store.ts'
import { review } from '../../../evals/review/review.ts'
import { Segmented } from '../../../ui/Segmented.tsx'
import { UnthrottledSuspense, lazyWithRetry } from '../../../ui/lazy.tsx'
import { Report } from './Report.tsx'
import './review.css'

const ConnectForm = lazyWithRetry(() => import('../../explore/connection/ConnectForm.tsx'))

const ADMIN = 'demo-admin'

export function DesignReview() {
  const server = useReview((state) => state.server)
  const listed = useHost((host) => host.servers[resolveServer(server, host)])
  const connected = listed?.is === 'listed'
  const options = useAvailableServers().map(({ id, label }) => ({ value: id, label, server: id }))
  const demoToken = useHost((host) => host.settings.demoToken)
  useEffect(() => void reviewServer(), [])

  function reviewAsAdmin() {
    configure({ demoToken: ADMIN })
    void reviewServer()
  }

  return (
    <section className="review stack" aria-label="Design review" data-server={server}>
      <div className="row">
        <Segmented label="Server to review" value={server} options={options} onChange={reviewServer} />
        {serverInfo(server).kind === 'url' && connected && (
          <button className="button" onClick={disconnectFromUrl}>
            Disconnect
          </button>
        )}
        <p className="muted small">Reads the tool list and calls nothing, so it judges promises, not behaviour.</p>
      </div>
      {knowsDemoCallers(serverInfo(server)) && demoToken !== ADMIN && (
        <p className="notice row small">
          This server lists only the tools that its caller may use.
          <button className="button chip" onClick={reviewAsAdmin}>
            Review as an admin
          </button>
        </p>
      )}
      <Outcome />
    </section>
  )
}

function Outcome() {
  const { server } = useReview()
  const listed = useHost((host) => host.servers[resolveServer(server, host)])
  const listing = listed?.is === 'listed' ? listed.listing : undefined
  const result = useMemo(() => listing && review(listing), [listing])

  if (serverInfo(server).kind === 'url' && !listing)
    return (
      <div className="panel">
        <UnthrottledSuspense fallback={<p className="empty">Loading…</p>}>
          <ConnectForm />
        </UnthrottledSuspense>
      </div>
    )
  if (listed?.is === 'failed')
    return (
      <p className="notice row" data-tone="danger" role="alert">
        Could not connect. {listed.message}
        <button className="button" onClick={() => void reviewServer()}>
          Try again
        </button>
      </p>
    )
  if (!result) return <p className="empty">Listing the tools…</p>
  if (result.tools === 0 && result.findings.length === 0)
    return <p className="empty">This server lists no tools, so there is nothing to review.</p>
  return <Report key={server} review={result} />
}
