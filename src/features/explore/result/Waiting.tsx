import { Square } from 'lucide-react'
import { stop, type Pending } from '../calls.ts'
import { usesPostgres } from '../../connections/store.ts'
import { useExplore } from '../store.ts'
import { useLent, usePostgres } from '../../database/store.ts'
import { DownloadProgress } from '../../database/PostgresStatus.tsx'

const REASONS = {
  loading: 'Waiting for Postgres to download…',
  starting: 'Waiting for Postgres to start…',
  lent: 'Waiting for the running suite or experiment to give the database back…',
  ready: 'Waiting for the server…',
  failed: 'Waiting for the server…',
}

export function Waiting({ progress }: Pending) {
  const side = useExplore((state) => state.side)
  const status = usePostgres((postgres) => (usesPostgres(side) ? postgres.status.is : 'ready'))
  const lent = useLent() && usesPostgres(side)
  return (
    <div className="waiting">
      <span>{progress?.message ?? REASONS[lent ? 'lent' : status]}</span>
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
