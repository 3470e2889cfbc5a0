import { useState } from 'react'
import type { Growth } from '../../evals/experiments/result.ts'
import { CACHING } from '../../evals/score.ts'
import { serverLabel } from '../../servers/registry.ts'
import { Segmented } from '../../ui/Segmented.tsx'
import './growth-chart.css'

const SERIES = [
  { key: 'sql', server: 'sql', label: serverLabel('sql'), dashes: undefined },
  { key: 'withTools', server: 'table-tools', label: 'Domain, plus a tool for each table', dashes: '1 9' },
  { key: 'monsters', server: 'monsters', label: serverLabel('monsters'), dashes: '12 9' },
] as const

const PRICES = [
  { value: 'uncached', label: 'No caching' },
  { value: 'cached', label: 'With caching' },
] as const
type Price = (typeof PRICES)[number]['value']

const whole = (value: number) => value.toLocaleString('en')

/** Round numbers from zero to just above `most`, at most four steps apart. */
function ticksUpTo(most: number) {
  const power = 10 ** Math.floor(Math.log10(most / 4))
  const step = [1, 2, 5, 10].map((times) => times * power).find((step) => 4 * step >= most) ?? most
  return Array.from({ length: Math.ceil(most / step) + 1 }, (_, at) => at * step)
}

export function GrowthChart({ question, points }: Growth) {
  const [price, setPrice] = useState<Price>('uncached')
  const last = points.at(-1)
  if (!last) return null
  return (
    <figure className="growth">
      <figcaption>
        <strong>Tokens for “{question}” (estimate)</strong>
        <Segmented label="Prompt caching" value={price} options={PRICES} onChange={setPrice} />
      </figcaption>
      <Plot points={points} price={price} />
      <ul aria-label={`Tokens at ${last.tables} made-up tables`}>
        {SERIES.toSorted((a, b) => last[b.key][price] - last[a.key][price]).map(({ key, server, label, dashes }) => (
          <li key={key} data-server={server}>
            <svg aria-hidden>
              <line x1="2" x2="100%" y1="50%" y2="50%" strokeDasharray={dashes} />
            </svg>
            <b>{whole(last[key][price])}</b>
            <span>{label}</span>
          </li>
        ))}
      </ul>
      <p className="muted small">
        The domain tools can’t answer about the new tables until someone adds tools for them. The scripted model reads
        only the schemas that it needs. {price === 'cached' && CACHING}
      </p>
    </figure>
  )
}

/** Positions are percentages, so the plot fills any box while its text keeps its size. */
function Plot({ points, price }: Pick<Growth, 'points'> & { price: Price }) {
  // Both prices share a scale, so that the switch shows what caching saves.
  const ticks = ticksUpTo(Math.max(...points.flatMap((point) => SERIES.map(({ key }) => point[key].uncached))))
  const x = (tables: number) => `${(100 * tables) / Math.max(...points.map((point) => point.tables))}%`
  const y = (tokens: number) => `${100 - (100 * tokens) / Math.max(...ticks)}%`
  const spoken = SERIES.map(
    ({ key, label }) =>
      `${label}: ${points.map((point) => `${whole(point[key][price])} tokens at ${point.tables} tables`).join(', ')}.`,
  )
  return (
    <div className="growth-plot">
      <svg role="img" aria-label={spoken.join(' ')}>
        {ticks.map((tick) => (
          <g key={tick} className="growth-tick">
            <line x2="100%" y1={y(tick)} y2={y(tick)} />
            <text y={y(tick)} dx="-0.5em" dy="0.35em" textAnchor="end">
              {whole(tick)}
            </text>
          </g>
        ))}
        {points.map(({ tables }) => (
          <text key={tables} x={x(tables)} y="100%" dy="1.3em" textAnchor="middle">
            {tables}
          </text>
        ))}
        <text x="50%" y="100%" dy="2.5em" textAnchor="middle">
          Made-up tables added
        </text>
        {SERIES.map(({ key, server, dashes }) => (
          <g key={key} data-server={server}>
            {points.map((point, at) => {
              const next = points[at + 1]
              const [cx, cy] = [x(point.tables), y(point[key][price])]
              return (
                <g key={point.tables}>
                  {next && (
                    <line x1={cx} y1={cy} x2={x(next.tables)} y2={y(next[key][price])} strokeDasharray={dashes} />
                  )}
                  <circle cx={cx} cy={cy} r="5" />
                </g>
              )
            })}
          </g>
        ))}
      </svg>
    </div>
  )
}
