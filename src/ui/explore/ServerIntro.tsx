import { connectionTo, SERVERS, useHost } from '../../state/connections.ts'
import { open, serverOf, setNaive, useExplore } from '../../state/explore.ts'

const ESCAPE = 'COMMIT; DROP TABLE ragmonsters.monsters CASCADE;'

export function ServerIntro() {
  const side = useExplore((state) => state.side)
  const server = useExplore(serverOf)
  const listed = useHost((host) => host.servers[server])
  return (
    <div className="server-intro">
      <p className="muted small">{SERVERS[side].blurb}</p>
      {side === 'sql' && <NaiveSwitch />}
      {listed?.is === 'failed' && (
        <div className="notice small" data-tone="danger" role="alert">
          <p>
            <strong>Could not connect.</strong> {listed.message}
          </p>
          <button className="button" onClick={() => void connectionTo(server)}>
            Connect again
          </button>
        </div>
      )}
    </div>
  )
}

function NaiveSwitch() {
  const naive = useExplore((state) => state.naive)
  return (
    <div className="notice naive" data-tone={naive ? 'danger' : undefined}>
      <label>
        <input type="checkbox" role="switch" checked={naive} onChange={(event) => setNaive(event.target.checked)} />
        Naive server
      </label>
      <p className="small">
        {naive
          ? 'Unsafe on purpose: one read-only transaction is its only guard, and a COMMIT ends it.'
          : 'Take the guards off, as in the archived reference server.'}
      </p>
      {naive && (
        <button className="button chip" onClick={() => open({ tool: 'query', args: { sql: ESCAPE } })}>
          Try COMMIT; DROP TABLE
        </button>
      )}
    </div>
  )
}
