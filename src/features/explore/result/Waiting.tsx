import { Square } from 'lucide-react'
import { serverInfo } from '../../../servers/registry.ts'
import { stop, type Pending } from '../calls.ts'
import { useExplore } from '../store.ts'
import { useLeased, usePostgres } from '../../database/store.ts'
import { DownloadProgress } from '../../database/PostgresStatus.tsx'

const REASONS = {
  loading: 'Waiting for Postgres to download…',
  starting: 'Waiting for Postgres to start…',
  leased: 'Waiting for the running suite or experiment to give the database back…',
  ready: 'Waiting for the server…',
  failed: 'Waiting for the server…',
}

export function Waiting({ progress }: Pending) {
  const usesPostgres = useExplore((state) => serverInfo(state.selected).usesPostgres)
  const status = usePostgres((postgres) => (usesPostgres ? postgres.status.is : 'ready'))
  const leased = useLeased() && usesPostgres
  return (
    <div className="waiting">
      <span>{progress?.message ?? REASONS[leased ? 'leased' : status]}</span>
      {status === 'loading' && !progress ? (
        <DownloadProgress />
      ) : (
        <progress aria-label="Progress" value={progress?.total && progress.progress} max={progress?.total} />
      )}
      <button className="button push" onClick={stop}>
        <Square />
        Stop
      </button>
    </div>
  )
}
