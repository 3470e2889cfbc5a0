import { usePostgres } from '../database/store.ts'

/** Says nothing while all is well. */
export function Status() {
  const trouble = usePostgres(({ status, changed }) =>
    status.is === 'failed' ? 'Postgres failed' : changed && 'Data changed',
  )
  return (
    trouble && (
      <span className="badge" data-tone="danger" role="alert">
        {trouble}
      </span>
    )
  )
}
