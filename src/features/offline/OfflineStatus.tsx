import { fetchOfflineCopy, reloadPage, useOffline, type OfflineCopy } from './store.ts'

function describe(copy: OfflineCopy) {
  if (copy.is === 'waiting') return 'Offline copy: waiting'
  if (copy.is === 'copying') return 'Saving for offline'
  if (copy.is === 'complete') return 'Ready offline'
  return `${copy.is === 'failed' ? 'Offline copy incomplete.' : 'No offline copy.'} ${copy.advice}`
}

export function OfflineStatus() {
  const { copy, newVersion } = useOffline()
  return (
    <p className="offline-status">
      <span aria-live="polite">{newVersion ? 'A new version is ready.' : describe(copy)}</span>
      {/* Outside the live region, which would read out every step. */}
      {copy.is === 'copying' && !newVersion && <span>{Math.floor((100 * copy.saved) / copy.total)}%</span>}
      {copy.is === 'failed' && !newVersion && (
        <button aria-label="Retry the offline copy" onClick={fetchOfflineCopy}>
          Retry
        </button>
      )}
      {newVersion && <button onClick={reloadPage}>Reload</button>}
    </p>
  )
}
