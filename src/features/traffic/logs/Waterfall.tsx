import { Braces, Database, Shield } from 'lucide-react'
import type { LoggedCall } from '../../../playground/call-log.ts'
import { formatCount, formatMs } from '../../../ui/format.ts'
import type { SourceTarget } from '../../source/SourceDialog.tsx'
import { type Step, stepsOf } from './spans.ts'
import { LABELS } from '../../../ui/labels.ts'

const ICONS = { guard: Shield, tool: Braces, query: Database }

export function Waterfall({ call, onSource }: { call: LoggedCall; onSource: (target: SourceTarget) => void }) {
  const share = (ms: number) => `${(100 * ms) / (call.durationMs || 1)}%`
  return (
    <table className="waterfall" aria-label="Trace">
      <thead>
        <tr>
          <th>Span</th>
          <th>Timeline</th>
          <th title="Without what ran inside it">Own</th>
          <th title="With all that ran inside it">Total</th>
        </tr>
      </thead>
      {stepsOf(call).map((step, index) => {
        const { kind, name, sql, rows, failedHere } = step
        const Icon = ICONS[kind]
        return (
          <tbody key={index} data-kind={kind} data-tone={failedHere ? 'danger' : undefined}>
            <tr>
              <th scope="row">
                <Icon aria-hidden />{' '}
                {kind === 'query' ? (
                  `${name}${rows === undefined ? '' : `: ${formatCount(rows, 'row')}`}`
                ) : (
                  <button
                    type="button"
                    title={`Show the source of this ${kind}`}
                    onClick={() => onSource({ server: call.server, kind, name })}
                  >
                    {name}
                  </button>
                )}
              </th>
              <td>
                <div className="waterfall-bar" style={{ left: share(step.startMs), width: share(step.durationMs) }} />
              </td>
              <td>{formatMs(step.ownMs)}</td>
              <td>{formatMs(step.durationMs)}</td>
            </tr>
            {(failedHere || sql) && (
              <tr>
                <td colSpan={4}>
                  {failedHere && <b>{verdictOf(step)}</b>}
                  {sql && <pre>{sql.trim().replace(/\n\s+/g, '\n ')}</pre>}
                </td>
              </tr>
            )}
          </tbody>
        )
      })}
    </table>
  )
}

const verdictOf = ({ failure }: Step) =>
  failure === 'error' ? 'Ended in an error' : `${LABELS.refusedHere}: ${failure}`
