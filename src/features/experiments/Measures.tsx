import { Trophy } from 'lucide-react'
import { SIDES, type Measure } from '../../evals/experiments/result.ts'
import { winnerOf } from '../../evals/experiments/verdict.ts'
import { Bar } from '../../ui/Bar.tsx'
import './measures.css'

const SHORT_NAMES = { sql: 'SQL', monsters: 'Domain' }

function show(value: number, { of }: Measure) {
  return value.toLocaleString('en', { maximumFractionDigits: 2 }) + (of === undefined ? '' : ` of ${of}`)
}

export function Measures({ measures }: { measures: Measure[] }) {
  return (
    <div className="measures">
      {measures.map((measure) => (
        <Pair key={measure.label} measure={measure} />
      ))}
    </div>
  )
}

function Pair({ measure }: { measure: Measure }) {
  const { label, values, of = Math.max(...Object.values(values)) } = measure
  return (
    <div role="group" aria-label={label}>
      <p className="small">{label}</p>
      {SIDES.map((side) => (
        <p key={side} className="measures-side" data-server={side}>
          <span className="small">{SHORT_NAMES[side]}</span>{' '}
          {winnerOf(measure) === side && <Trophy role="img" aria-label="wins" />}
          <b>{show(values[side], measure)}</b>
          <Bar value={values[side]} of={of} />
        </p>
      ))}
    </div>
  )
}
