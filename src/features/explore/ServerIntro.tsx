import { isBuiltIn, naiveVariantOf, serverInfo } from '../../servers/registry.ts'
import { listAgain, useHost } from '../connections/store.ts'
import { open, serverOf, setNaive, useExplore } from './store.ts'
import { RemoteStatus } from './connection/RemoteStatus.tsx'
import { ListingProblems } from './ListingProblems.tsx'
import { formatCount } from '../../ui/format.ts'
import { LABELS } from '../../ui/labels.ts'
import { UnthrottledSuspense, lazyWithRetry } from '../../ui/lazy.tsx'

const ChangedDefinitions = lazyWithRetry(() => import('./ChangedDefinitions.tsx'))
const OperatorViews = lazyWithRetry(() => import('./OperatorViews.tsx'))

const ESCAPE = 'COMMIT; DROP TABLE ragmonsters.monsters CASCADE;'

export function ServerIntro() {
  const selected = useExplore((state) => state.selected)
  const server = useExplore(serverOf)
  const listed = useHost((host) => host.servers[server])
  const live = listed?.is === 'listed' ? listed : undefined
  return (
    <div className="server-intro">
      <p className="muted small">{serverInfo(selected).blurb}</p>
      {naiveVariantOf(selected) && <NaiveSwitch />}
      {serverInfo(selected).kind === 'url' && live && <RemoteStatus line={live.line} />}
      {['expeditions', 'gateway'].includes(server) && (
        <UnthrottledSuspense>
          <OperatorViews server={server} />
        </UnthrottledSuspense>
      )}
      <ListingProblems listing={live?.listing} />
      {live && !isBuiltIn(server) && (
        <UnthrottledSuspense>
          <ChangedDefinitions key={server} server={server} {...live} />
        </UnthrottledSuspense>
      )}
      {live?.braked && (
        <div className="notice small switchbox" data-tone="warn" role="status">
          <p>
            The server keeps announcing changes, so the host has stopped listing after each. These lists may be old.
          </p>
          {/* If it fails, the old lists stay, and Traffic shows why. */}
          <button className="button chip" onClick={() => void listAgain(server).catch(() => {})}>
            List again
          </button>
        </div>
      )}
      {live && !live.braked && live.changes > 0 && (
        <p className="muted small" role="status">
          Listed again after {formatCount(live.changes, 'change')} that the server announced.
        </p>
      )}
    </div>
  )
}

function NaiveSwitch() {
  const naive = useExplore((state) => state.naive)
  return (
    <div className="notice switchbox" data-tone={naive ? 'danger' : undefined}>
      <label>
        <input type="checkbox" role="switch" checked={naive} onChange={(event) => setNaive(event.target.checked)} />
        {LABELS.naiveServer}
      </label>
      <p className="small">
        {naive
          ? 'Unsafe on purpose: one read-only transaction is its only guard, and a COMMIT ends it.'
          : 'Take the guards off, as in the archived reference server.'}
      </p>
      {naive && (
        <button className="button chip" onClick={() => open({ tool: 'query', args: { sql: ESCAPE } })}>
          Try COMMIT; DROP TABLE
        </button>
      )}
    </div>
  )
}
