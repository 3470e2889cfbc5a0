import { Trophy } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Score } from '../../evals/score.ts'
import type { Model } from '../../host/agent/model.ts'
import { Bar } from '../../ui/Bar.tsx'
import { formatMs, roundMs } from '../../ui/format.ts'
import { ReachRows } from './ReachRows.tsx'
import { serversOf, sideLabel, type Side } from './side.ts'
import type { ReachState } from './use-reach.ts'
import './score-card.css'

interface Entry {
  server: Side
  score: Score
  /** Shown as the first measure: a grade, or "18 of 20". */
  correctness: ReactNode
  /** Set for a side without a correct answer, so that giving up early does not win on cost. */
  cannotWin?: boolean
}

/** Less is better in every measure. */
interface Measure {
  label: string
  of: (score: Score) => number | undefined
  show?: (value: number) => string
  hidden?: boolean
}

function tokensLabel(entries: Entry[]) {
  if (entries.some(({ score }) => score.tokens?.estimated)) return 'Tokens (estimate)'
  return entries.some(({ score }) => score.tokens) ? 'Tokens (provider’s)' : 'Tokens'
}

const measuresFor = (entries: Entry[], model?: Model['kind']): Measure[] => [
  { label: 'Model turns', of: ({ turns }) => turns },
  { label: 'Calls', of: ({ calls }) => calls },
  {
    label: 'Failed calls',
    of: ({ failedCalls }) => failedCalls,
    hidden: entries.every(({ score }) => score.failedCalls === 0),
  },
  { label: tokensLabel(entries), of: ({ tokens }) => tokens?.count },
  { label: 'With caching (estimate)', of: ({ cachedTokens }) => cachedTokens },
  {
    label: model === 'you' ? 'Time (your thinking too)' : 'Time',
    of: ({ ms }) => roundMs(ms),
    show: formatMs,
    // A script does not think, so its time says nothing about a design.
    hidden: model === 'scripted',
  },
]

/** What each server's answers cost, and, if `reach` is given, what each server could have got at. */
export function ScoreCard({ entries, model, reach }: { entries: Entry[]; model?: Model['kind']; reach?: ReachState }) {
  const servers = entries.map(({ server }) => server)
  return (
    <ScoreTable servers={servers}>
      <Group title={reach && 'What it cost'} servers={servers}>
        <tr>
          <th scope="row">Answer</th>
          {entries.map(({ correctness }, at) => (
            <td key={at}>{correctness}</td>
          ))}
        </tr>
        {measuresFor(entries, model).map(
          (measure) => measure.hidden || <Bars key={measure.label} measure={measure} entries={entries} />,
        )}
      </Group>
      {reach && (
        <Group title="What it could reach" servers={servers}>
          <ReachRows servers={servers} reach={reach} />
        </Group>
      )}
    </ScoreTable>
  )
}

interface Rows {
  servers: readonly Side[]
  children: ReactNode
}

export function ScoreTable({ servers, children }: Rows) {
  return (
    <div className="score-card">
      <table aria-label="Scores">
        <thead>
          <tr>
            <th scope="col">
              <span className="visually-hidden">Measure</span>
            </th>
            {servers.map(serversOf).map(([first = '', ...others], at) => (
              <th key={at} scope="col" data-server={first}>
                {sideLabel(first)}
                {others.length > 0 && <small> + {sideLabel(others)}</small>}
              </th>
            ))}
          </tr>
        </thead>
        {children}
      </table>
    </div>
  )
}

function Group({ title, servers, children }: Rows & { title?: string }) {
  return (
    <tbody>
      {title && (
        <tr className="score-group">
          <th scope="rowgroup" colSpan={servers.length + 1}>
            {title}
          </th>
        </tr>
      )}
      {children}
    </tbody>
  )
}

function Bars({ measure, entries }: { measure: Measure; entries: Entry[] }) {
  const { label, of, show = (value) => value.toLocaleString('en') } = measure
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
          <td key={at} data-server={serversOf(server)[0]} data-wins={wins || undefined}>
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
