import './tables.css'

export interface DrawnTable {
  name: string
  state?: 'read' | 'leaked' | 'gone' | 'restored'
  /** Its lower rows belong to another team. */
  shared?: boolean
}

/** A database, cut open so that its tables can be seen. */
export function Tables({ tables }: { tables: DrawnTable[] }) {
  return (
    <div className="tables">
      <svg viewBox="0 0 200 100" preserveAspectRatio="none" aria-hidden>
        <path d="M1 10v80c0 5 44 9 99 9s99-4 99-9V10" />
        <ellipse cx="100" cy="10" rx="99" ry="9" />
      </svg>
      {tables.map(({ name, state, shared }) => (
        <div key={name} className="drawn-table" data-state={state}>
          <svg viewBox="0 0 60 50" aria-hidden>
            <rect className="sheet" x="1" y="1" width="58" height="48" rx="5" />
            <path className="heading" d="M1 11V6q0-5 5-5h48q5 0 5 5v5z" />
            <path d="M8 18h9m6 0h29M8 26h9m6 0h21" />
            <path className={shared ? 'foreign' : undefined} d="M8 34h9m6 0h26M8 42h9m6 0h17" />
          </svg>
          <span>{name}</span> {state && state !== 'read' && <strong>{state}</strong>}
        </div>
      ))}
    </div>
  )
}
