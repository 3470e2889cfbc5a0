import { LABELS } from '../../ui/labels.ts'
import { resetDatabase, usePostgres } from '../database/store.ts'

/** The way back after the data was damaged, or Postgres did not start. */
export function DataState() {
  const action = usePostgres(({ status, changed }) =>
    status.is === 'failed' ? 'Load Postgres again' : changed && LABELS.restoreData,
  )
  return (
    action && (
      <button className="button push" onClick={() => void resetDatabase()}>
        {action}
      </button>
    )
  )
}
