import type { LoggedCall } from '../../../playground/call-log.ts'
import { useLogFilter } from './store.ts'

const { setState: change } = useLogFilter

export function LogFilterBar({ calls }: { calls: LoggedCall[] }) {
  const filter = useLogFilter()
  return (
    <div className="traffic-filter logs-filter">
      <input
        type="search"
        aria-label="Search logs"
        placeholder="Search"
        maxLength={500}
        value={filter.search}
        onChange={({ target }) => change({ search: target.value })}
      />
      {(['server', 'tool'] as const).map((field) => (
        <select
          key={field}
          aria-label={`Logs of ${field}`}
          value={filter[field]}
          onChange={({ target }) => change({ [field]: target.value })}
        >
          <option value="">All {field}s</option>
          {/* The selected value stays in the list even when no log line has it any more. */}
          {[...new Set([filter[field], ...calls.map((call) => call[field])])]
            .filter(Boolean)
            .sort()
            .map((value) => (
              <option key={value} value={value}>
                {value}
              </option>
            ))}
        </select>
      ))}
      <label>
        <input type="checkbox" checked={filter.failed} onChange={({ target }) => change({ failed: target.checked })} />
        Failed
      </label>
    </div>
  )
}
