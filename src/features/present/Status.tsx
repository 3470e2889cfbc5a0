import { usePostgres } from '../database/store.ts'

/** Shows a badge only if Postgres has failed or the data has been changed. */
export function Status() {
  const warning = usePostgres(({ status, changed }) =>
    status.is === 'failed' ? 'Postgres failed' : changed && 'Data changed',
  )
  return (
    warning && (
      <span className="badge" data-tone="danger" role="alert">
        {warning}
      </span>
    )
  )
}
