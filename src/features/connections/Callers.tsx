import { UserRound } from 'lucide-react'
import { configure, useHost } from './store.ts'
import { CALLERS } from '../../playground/callers.ts'
import { LABELS } from '../../ui/labels.ts'

const useDemoToken = () => useHost((host) => host.settings.demoToken)

export function CallerPicker() {
  return (
    <label className="setting">
      <span>{LABELS.caller}</span>
      <select
        value={useDemoToken() ?? ''}
        onChange={({ target }) => configure({ demoToken: target.value || undefined })}
      >
        {CALLERS.map(({ label, token = '' }) => (
          <option key={token} value={token} title={token ? `Token: ${token}` : 'No token'}>
            {label}
          </option>
        ))}
      </select>
    </label>
  )
}

/** Shown after a refusal. It does not repeat the call, which may be a write. */
export function SwitchCaller() {
  const current = useDemoToken()
  return (
    <div className="row small" role="group" aria-label="Switch caller">
      Switch caller, then call again:
      {CALLERS.filter(({ wrong }) => !wrong).map(({ label, token }) => (
        <button
          key={label}
          className="button chip"
          aria-pressed={token === current}
          onClick={() => configure({ demoToken: token })}
        >
          <UserRound />
          {label}
        </button>
      ))}
    </div>
  )
}
