import { Unplug } from 'lucide-react'
import type { ConnectionInfo } from '../../../host/exchange.ts'
import { useHost } from '../../connections/store.ts'
import { disconnectFromUrl } from '../remote.ts'

export function RemoteStatus({ line }: { line: ConnectionInfo }) {
  const wanted = useHost((host) => host.settings.revision)
  return (
    <div className="notice small switchbox" data-tone="accent">
      <p>
        Connected to <strong>{line.server}</strong>.
        {line.revision < wanted && ` It did not take ${wanted}, so the client fell back to ${line.revision}.`}
      </p>
      <button className="button chip" onClick={disconnectFromUrl}>
        <Unplug />
        Disconnect
      </button>
    </div>
  )
}
