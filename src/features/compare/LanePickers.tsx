import { BUILT_IN_SERVERS, MY_SERVER, serverLabel } from '../../servers/registry.ts'
import { setTargets, useCompare } from './store.ts'
import { targetOf, useHost } from '../connections/store.ts'

/** A server for each lane. Picking the other lane's server swaps the two. */
export function LanePickers({ disabled }: { disabled: boolean }) {
  const { remote } = useHost()
  const chosen = useCompare(({ targets }) => targets).map(({ server }) => server)
  const ready = [...BUILT_IN_SERVERS.map(({ id }) => id), MY_SERVER.id, remote].filter(targetOf)

  const pick = (old: string, picked: string) =>
    setTargets(chosen.map((server) => (server === old ? picked : server === picked ? old : server)))

  return (
    <span className="row push">
      {chosen.map((server, at) => (
        <select
          key={at}
          className="small"
          aria-label={at === 0 ? 'First lane' : 'Second lane'}
          value={server}
          disabled={disabled}
          onChange={({ target }) => pick(server, target.value)}
        >
          {[...new Set([...ready, ...chosen])].map((id) => (
            <option key={id} value={id}>
              {serverLabel(id)}
            </option>
          ))}
        </select>
      ))}
    </span>
  )
}
