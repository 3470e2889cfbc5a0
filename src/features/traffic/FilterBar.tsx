import { serverLabel } from '../../servers/registry.ts'
import type { Filter } from './rows.ts'
import { useTrafficView } from './context.ts'

const SHOWS: Record<Filter['show'], string> = {
  all: 'All kinds',
  actions: 'Calls and reads',
  notifications: 'Notifications',
  errors: 'Errors',
  pinned: 'Pinned',
}

export function FilterBar() {
  const { useTraffic, setFilter } = useTrafficView()
  const { filter, servers } = useTraffic()
  return (
    <div className="traffic-filter">
      <input
        type="search"
        aria-label="Search frames"
        placeholder="Search frames"
        maxLength={500}
        autoFocus
        value={filter.search}
        onChange={({ target }) => setFilter({ search: target.value })}
      />
      <select
        aria-label="Traffic of"
        value={filter.server}
        onChange={({ target }) => setFilter({ server: target.value })}
      >
        <option value="">All servers</option>
        {servers.map((server) => (
          <option key={server} value={server}>
            {serverLabel(server)}
          </option>
        ))}
      </select>
      <select
        aria-label="Kind"
        value={filter.show}
        onChange={({ target }) => setFilter({ show: target.value as Filter['show'] })}
      >
        {Object.entries(SHOWS).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </div>
  )
}
