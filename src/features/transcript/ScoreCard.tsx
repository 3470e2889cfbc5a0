import { Trophy } from 'lucide-react'
import type { ReactNode } from 'react'
import { serverLabel } from '../../servers/registry.ts'
import type { Score } from '../../evals/score.ts'
import { Bar } from '../../ui/Bar.tsx'
import { formatBytes, formatMs, roundMs } from '../../ui/format.ts'
import './score-card.css'

interface Entry {
  server: string
  score: Score
  /** Shown as the first measure: a grade, or "18 of 20". */
  correctness?: ReactNode
  /** Set for a side without a correct answer, so that giving up early does not win on cost. */
  cannotWin?: boolean
}

interface Measure {
  label: string
  of: (score: Score) => number | undefined
  show: (value: number) => string
}

const whole = (value: number) => value.toLocaleString('en')

function tokensLabel(entries: Entry[]) {
  if (entries.some(({ score }) => score.tokens?.estimated)) return 'Tokens (estimate)'
  return entries.some(({ score }) => score.tokens) ? 'Tokens (provider’s)' : 'Tokens'
}

/** Less is better in every measure. */
export function ScoreCard({ entries, timeLabel = 'Time' }: { entries: Entry[]; timeLabel?: string }) {
  const measures: Measure[] = [
    { label: 'Model turns', of: ({ turns }) => turns, show: whole },
    { label: 'Calls', of: ({ calls }) => calls, show: whole },
    { label: 'Failed calls', of: ({ failedCalls }) => failedCalls, show: whole },
    { label: 'Bytes', of: ({ bytes }) => bytes, show: formatBytes },
    { label: tokensLabel(entries), of: ({ tokens }) => tokens?.count, show: whole },
    { label: timeLabel, of: ({ ms }) => roundMs(ms), show: formatMs },
  ]
  return (
    <div className="score-card">
      <table aria-label="Scores">
        <thead>
          <tr>
            <th scope="col">
              <span className="visually-hidden">Measure</span>
            </th>
            {entries.map(({ server }, at) => (
              <th key={at} scope="col" data-server={server}>
                {serverLabel(server)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {entries.some(({ correctness }) => correctness !== undefined) && (
            <tr>
              <th scope="row">Answer</th>
              {entries.map(({ correctness }, at) => (
                <td key={at}>{correctness}</td>
              ))}
            </tr>
          )}
          {measures.map((measure) => (
            <Bars key={measure.label} measure={measure} entries={entries} />
          ))}
        </tbody>
      </table>
    </div>
  )
}

function Bars({ measure: { label, of, show }, entries }: { measure: Measure; entries: Entry[] }) {
  const values = entries.map(({ score }) => of(score))
  const known = values.filter((value) => value !== undefined)
  const [least, most] = [Math.min(...known), Math.max(...known)]
  const decided = show(least) !== show(most) && known.length === values.length
  return (
    <tr>
      <th scope="row">{label}</th>
      {entries.map(({ server, cannotWin }, at) => {
        const value = values[at]
        const wins = decided && value === least && !cannotWin
        return (
          <td key={at} data-server={server} data-wins={wins || undefined}>
            <span className="figure">
              {value === undefined ? '…' : show(value)}
              {wins && <Trophy role="img" aria-label="wins" />}
            </span>
            <Bar value={value ?? 0} of={most} />
          </td>
        )
      })}
    </tr>
  )
}
