import { ChevronDown } from 'lucide-react'
import { useState } from 'react'
import { SIDES, type Measure } from '../../evals/experiments/result.ts'
import { totalsOf, type Recording } from '../../evals/recordings/recording.ts'
import { serverLabel } from '../../servers/registry.ts'
import { formatCount } from '../../ui/format.ts'
import { Measures } from './Measures.tsx'
import { RecordedAttempts } from './RecordedAttempts.tsx'

interface Loaded {
  recording: Recording
  /** The servers whose tools have changed since. */
  changed: string[]
}

export function Recordings({ all }: { all: Loaded[] }) {
  return (
    <section className="stack" aria-label="Recordings">
      <p>
        <strong>Recordings of real models.</strong> The golden tasks on both servers, on the sample bestiary. Nothing
        here runs now.
      </p>
      <div className="panel">
        {all.map((loaded) => (
          <Row key={loaded.recording.model} {...loaded} />
        ))}
      </div>
    </section>
  )
}

function measuresOf(recording: Recording): Measure[] {
  const [sql, monsters] = [totalsOf(recording, 'sql'), totalsOf(recording, 'monsters')]
  const values = (of: (totals: typeof sql) => number) => ({ sql: of(sql), monsters: of(monsters) })
  const estimated = sql.tokens?.estimated || monsters.tokens?.estimated
  // Costs have no winner, since a model that gives up at once is cheap.
  return [
    { label: 'Right answers', values: values(({ correct }) => correct), of: sql.attempts, better: 'more' },
    { label: 'Turns', values: values(({ turns }) => turns) },
    { label: estimated ? 'Tokens (estimate)' : 'Tokens', values: values(({ tokens }) => tokens?.count ?? 0) },
  ]
}

function Row({ recording, changed }: Loaded) {
  const [open, setOpen] = useState(false)
  const { model, setup, attempts, tasks, maxTokens } = recording
  const dates = attempts.map(({ date }) => date).sort()
  const seeds = [...new Set(attempts.map(({ seed }) => seed))]
  const [made, whole] = [attempts.length / SIDES.length, tasks * seeds.length]
  const failed = attempts.filter(({ phase }) => phase.is === 'failed').length
  return (
    <section className="experiment" aria-label={`Recording of ${model}`}>
      <div className="experiment-claim">
        <h2>{model}</h2>
        <p className="muted">
          Recorded {[...new Set([dates[0], dates.at(-1)])].join(' to ')}, with {formatCount(seeds.length, 'seed')}.
          {maxTokens && ` Replies were capped at ${maxTokens} tokens.`}
        </p>
      </div>
      <div className="experiment-figures">
        <Measures measures={measuresOf(recording)} />
      </div>
      <div className="experiment-outcome">
        <p>
          <span className="badge">Recording</span>
        </p>
        <p className="small">{made < whole ? `Partial run: ${made} of ${whole} tasks` : formatCount(made, 'task')}</p>
        <button className="button chip" aria-expanded={open} onClick={() => setOpen(!open)}>
          Attempts <ChevronDown aria-hidden />
        </button>
      </div>
      {setup && <p className="muted small experiment-wide">{setup}</p>}
      {failed > 0 && (
        <p className="muted small experiment-wide">
          {failed} of {attempts.length} attempts ended on a reply that was cut off, or past the model’s context. That
          last turn and its tokens are not counted.
        </p>
      )}
      {changed.length > 0 && (
        <p className="notice experiment-wide" data-tone="warn">
          <strong>Out of date:</strong> the definitions of {changed.map(serverLabel).join(' and ')} have changed since
          this recording.
        </p>
      )}
      {open && (
        <div className="experiment-wide">
          <RecordedAttempts recording={recording} />
        </div>
      )}
    </section>
  )
}
