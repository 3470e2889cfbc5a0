import { knowsDemoCallers, serverInfo } from '../../../servers/registry.ts'
import { connectionTo, useHost } from '../../connections/store.ts'
import { serverOf, useExplore } from '../store.ts'
import { SwitchCaller } from '../../connections/Callers.tsx'
import { UnthrottledSuspense, lazyWithRetry } from '../../../ui/lazy.tsx'

const ConnectForm = lazyWithRetry(() => import('./ConnectForm.tsx'))

/** Shown in place of the request form while there is nothing to call. */
export function NotConnected() {
  const server = useExplore(serverOf)
  const info = serverInfo(server)
  const listed = useHost((host) => host.servers[server])
  const hasRun = useHost((host) => host.runs > 0)

  if (listed?.is === 'listed') return <p className="empty">This server lists no tools, resources or prompts.</p>
  if (info.kind === 'url')
    return (
      <UnthrottledSuspense fallback={<p className="empty">Loading…</p>}>
        <ConnectForm />
      </UnthrottledSuspense>
    )
  if (info.kind === 'learner' && !hasRun)
    return (
      <p className="empty">
        My server is not running. Press Run in <a href="#/build">Build</a>.
      </p>
    )
  if (!listed) return <p className="empty">Waiting for the server to list what it offers.</p>
  return (
    <div className="panel-body stack">
      <p className="notice" data-tone="danger" role="alert">
        <strong>Could not connect.</strong> {listed.message}
      </p>
      {knowsDemoCallers(info) && <SwitchCaller />}
      <div>
        <button className="button" onClick={() => void connectionTo(server).catch(() => {})}>
          Connect again
        </button>
      </div>
    </div>
  )
}
