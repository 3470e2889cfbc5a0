import { useState } from 'react'
import { reloadPage, useOffline } from './store.ts'

/** Repeats the footer's offer on small screens, where the footer is out of sight. */
export function NewVersion() {
  const ready = useOffline((offline) => offline.newVersion)
  const [dismissed, setDismissed] = useState(false)
  if (!ready || dismissed) return null
  return (
    <div className="notice row new-version" role="status">
      <p>A new version is ready.</p>
      <button className="button push" onClick={reloadPage}>
        Reload now
      </button>
      <button className="button quiet" onClick={() => setDismissed(true)}>
        Later
      </button>
    </div>
  )
}
