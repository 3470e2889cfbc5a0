import { serverLabel } from '../../servers/registry.ts'
import { formatCount } from '../../ui/format.ts'
import { Glyph } from '../diagram/glyphs.tsx'
import type { Lane } from './lane.ts'
import '../diagram/diagram.css'
import './lane-drawing.css'

/** One host, with a client for each of the lane's servers. The wire that carried the latest call is lit. */
export function LaneDrawing({ lane: { servers, transcript, unreachable = [] } }: { lane: Lane }) {
  const called = transcript.steps.flatMap((step) => (step.is === 'call' && step.sent ? [step.sent.server] : []))
  return (
    <div className="diagram lane-drawing" role="group" aria-label="One host, with a client for each server">
      <div className="diagram-stop">
        <Glyph kind="host" /> <b>Host</b>
      </div>
      <ul>
        {servers.map((server) => {
          const lit = called.at(-1) === server
          const failed = unreachable.some((each) => each.server === server)
          return (
            <li key={server} data-server={server}>
              <span className="diagram-stop" data-lit={lit}>
                <Glyph kind="client" /> Client
              </span>
              <span className="diagram-wire" data-lit={lit} data-broken={failed || undefined} />
              <span className="diagram-stop" data-kind="server" data-lit={lit}>
                <Glyph kind="server" /> <b>{serverLabel(server)}</b>
              </span>
              <span className="muted">
                {failed ? 'not connected' : formatCount(called.filter((each) => each === server).length, 'call')}
              </span>
            </li>
          )
        })}
      </ul>
    </div>
  )
}
