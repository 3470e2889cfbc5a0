import { Plus } from 'lucide-react'
import { useId, useState } from 'react'
import { BUILT_IN_SERVERS, MY_SERVER, serverLabel, URL_SERVER } from '../../servers/registry.ts'
import { setTargets, useCompare } from './store.ts'
import { targetOf, useHost } from '../connections/store.ts'
import { useUrls } from '../connections/urls.ts'
import { LazyDialog } from '../../ui/Dialog.tsx'
import { lazyWithRetry } from '../../ui/lazy.tsx'
import '../../ui/menu.css'

const UrlDialog = lazyWithRetry(() => import('./UrlDialog.tsx'))

const NAMES = ['First lane', 'Second lane']

const labelOf = (id: string) =>
  serverLabel(id) + (targetOf(id) ? '' : id === MY_SERVER.id ? ' (run it in Build first)' : ' (disconnected)')

/** The servers of each lane. A choice that would make both lanes the same swaps them. */
export function LanePickers({ disabled }: { disabled: boolean }) {
  const { remote } = useHost()
  const { urls } = useUrls()
  const lanes = useCompare(({ targets }) => targets).map(({ servers }) => servers)
  const known = [...BUILT_IN_SERVERS.map(({ id }) => id), MY_SERVER.id, ...[remote].filter(targetOf), ...urls]
  const offered = [...new Set([...known, ...lanes.flat()])]
  /** What to do with the server of a new URL. */
  const [awaited, setAwaited] = useState<{ use: (server: string) => void }>()
  const close = () => setAwaited(undefined)

  function pickFirst(at: number, picked: string) {
    if (picked === URL_SERVER.id) return setAwaited({ use: (server) => pickFirst(at, server) })
    const servers = lanes[at]!.with(0, picked)
    setTargets(
      lanes.map((lane, index) => (index === at ? servers : lane.join() === servers.join() ? lanes[at]! : lane)),
    )
  }

  function toggle(at: number, server: string, wanted: boolean) {
    if (server === URL_SERVER.id) return setAwaited({ use: (server) => toggle(at, server, true) })
    setTargets(lanes.with(at, wanted ? [...lanes[at]!, server] : lanes[at]!.filter((each) => each !== server)))
  }

  return (
    <div className="row lane-pickers">
      {lanes.map((servers, at) => (
        <div key={at} className="menu">
          <select
            className="small"
            aria-label={NAMES[at]}
            value={servers[0]}
            disabled={disabled}
            onChange={({ target }) => pickFirst(at, target.value)}
          >
            {offered.map((id) => (
              <option key={id} value={id} disabled={!targetOf(id)}>
                {labelOf(id)}
              </option>
            ))}
            <option value={URL_SERVER.id}>A URL…</option>
          </select>
          <MoreServers
            label={`More servers in lane ${at + 1}`}
            offered={offered.filter((id) => id !== servers[0])}
            added={servers.slice(1)}
            disabled={disabled}
            onToggle={(server, wanted) => toggle(at, server, wanted)}
          />
        </div>
      ))}
      {awaited && (
        <LazyDialog name="A server at a URL" onClose={close}>
          <UrlDialog onAdded={(server) => (awaited.use(server), close())} onClose={close} />
        </LazyDialog>
      )}
    </div>
  )
}

interface MoreProps {
  label: string
  offered: string[]
  added: string[]
  disabled: boolean
  onToggle: (server: string, wanted: boolean) => void
}

function MoreServers({ label, offered, added, disabled, onToggle }: MoreProps) {
  const id = useId()
  return (
    <>
      <button className="button" aria-label={label} title={label} popoverTarget={id} disabled={disabled}>
        <Plus aria-hidden />
      </button>
      <fieldset id={id} className="menu-items more-servers" popover="auto" aria-label={label} disabled={disabled}>
        {offered.map((server) => (
          <label key={server} data-server={server}>
            <input
              type="checkbox"
              checked={added.includes(server)}
              disabled={!added.includes(server) && !targetOf(server)}
              onChange={({ target }) => onToggle(server, target.checked)}
            />
            {labelOf(server)}
          </label>
        ))}
        <button popoverTarget={id} onClick={() => onToggle(URL_SERVER.id, true)}>
          A URL…
        </button>
      </fieldset>
    </>
  )
}
