import { Square } from 'lucide-react'
import { stop, type Pending } from '../../state/calls.ts'
import { usePostgres } from '../../state/postgres.ts'
import { DownloadProgress } from '../shell/PostgresStatus.tsx'

const REASONS = {
  loading: 'Waiting for Postgres to download…',
  starting: 'Waiting for Postgres to start…',
  ready: 'Waiting for the server…',
  failed: 'Waiting for the server…',
}

export function Waiting({ progress }: Pending) {
  const status = usePostgres((postgres) => postgres.status.is)
  return (
    <div className="waiting">
      <span>{progress?.message ?? REASONS[status]}</span>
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
