import { useState } from 'react'
import { BUILT_IN_SERVERS, MY_SERVER, serverLabel, URL_SERVER } from '../../servers/registry.ts'
import { setTargets, useCompare } from './store.ts'
import { targetOf, useHost } from '../connections/store.ts'
import { useUrls } from '../connections/urls.ts'
import { LazyDialog } from '../../ui/Dialog.tsx'
import { lazyWithRetry } from '../../ui/lazy.tsx'

const UrlDialog = lazyWithRetry(() => import('./UrlDialog.tsx'))

/** A server for each lane. Picking the other lane's server swaps the two. */
export function LanePickers({ disabled }: { disabled: boolean }) {
  const { remote } = useHost()
  const { urls } = useUrls()
  const chosen = useCompare(({ targets }) => targets).map(({ server }) => server)
  const offered = [...BUILT_IN_SERVERS.map(({ id }) => id), MY_SERVER.id, ...[remote].filter(targetOf), ...urls]
  /** The server that a new URL will replace. */
  const [replacing, setReplacing] = useState<string>()
  const close = () => setReplacing(undefined)

  function pick(old: string, picked: string) {
    if (picked === URL_SERVER.id) return setReplacing(old)
    setTargets(chosen.map((server) => (server === old ? picked : server === picked ? old : server)))
    close()
  }

  return (
    <div className="row push lane-pickers">
      {chosen.map((server, at) => (
        <select
          key={at}
          className="small"
          aria-label={at === 0 ? 'First lane' : 'Second lane'}
          value={server}
          disabled={disabled}
          onChange={({ target }) => pick(server, target.value)}
        >
          {[...new Set([...offered, ...chosen])].map((id) => (
            <option key={id} value={id} disabled={!targetOf(id)}>
              {serverLabel(id)}
              {!targetOf(id) && (id === MY_SERVER.id ? ' (run it in Build first)' : ' (disconnected)')}
            </option>
          ))}
          <option value={URL_SERVER.id}>A URL…</option>
        </select>
      ))}
      {replacing && (
        <LazyDialog name="A server at a URL" onClose={close}>
          <UrlDialog onAdded={(server) => pick(replacing, server)} onClose={close} />
        </LazyDialog>
      )}
    </div>
  )
}
