import { Check, Hourglass, RotateCcw } from 'lucide-react'
import { useEffect, useState } from 'react'
import { resetDatabase, useLeased, usePostgres } from './store.ts'
import { formatBytes } from '../../ui/format.ts'
import { LABELS } from '../../ui/labels.ts'

const STATES = {
  loading: { tone: 'warn', text: 'Loading Postgres' },
  starting: { tone: 'warn', text: 'Starting Postgres' },
  ready: { tone: 'ok', text: 'Postgres ready' },
  failed: { tone: 'danger', text: 'Postgres failed' },
}

const WAITS = 'The reset waits for the running suite or experiment.'

export function DownloadProgress() {
  const status = usePostgres((postgres) => postgres.status)
  if (status.is !== 'loading' || status.total === 0) return null
  return (
    <span className="download">
      <progress aria-label="Postgres download" value={status.received} max={status.total} />
      <span>
        {Math.floor((100 * status.received) / status.total)}% of {formatBytes(status.total)}
      </span>
    </span>
  )
}

export function PostgresStatus() {
  const { tone, text } = STATES[usePostgres((postgres) => postgres.status.is)]
  return (
    <div className="postgres-status" data-tone={tone}>
      <span role="status">{text}</span>
      <DownloadProgress />
    </div>
  )
}

export function ResetButton() {
  const loading = usePostgres((postgres) => postgres.status.is === 'loading')
  const [asked, setAsked] = useState(false)
  const [done, setDone] = useState(false)
  const waits = useLeased() && asked

  useEffect(() => {
    if (!done) return
    const timer = setTimeout(setDone, 2500, false)
    return () => clearTimeout(timer)
  }, [done])

  async function reset() {
    setAsked(true)
    setDone(await resetDatabase())
    setAsked(false)
  }

  return (
    <>
      <button
        className="button reset"
        title={waits ? WAITS : 'Put the original data back, and clear recorded sightings'}
        disabled={loading}
        onClick={() => void reset()}
      >
        {waits ? <Hourglass /> : done ? <Check /> : <RotateCcw />}
        <span>{LABELS.resetDatabase}</span>
      </button>
      <span className="visually-hidden" aria-live="polite">
        {waits ? WAITS : done && 'The original data is back.'}
      </span>
    </>
  )
}
