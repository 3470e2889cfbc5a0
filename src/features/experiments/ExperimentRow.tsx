import { Check, ChevronDown, Scale, X } from 'lucide-react'
import type { Verdict } from '../../evals/experiments/verdict.ts'
import { isUnderWay, runExperiments, showEvidence, useExperiments, winnerLabel, type Activity } from './store.ts'
import { CLAIMS, type ExperimentId } from '../../evals/experiments/claims.ts'
import { Boundary } from '../../ui/Boundary.tsx'
import { UnthrottledSuspense, lazyWithRetry } from '../../ui/lazy.tsx'
import { GrowthChart } from './GrowthChart.tsx'
import { Measures } from './Measures.tsx'
import { LABELS } from '../../ui/labels.ts'

const Evidence = lazyWithRetry(() => import('./Evidence.tsx'))

export function ExperimentRow({ id }: { id: ExperimentId }) {
  const { title, claim, plan } = CLAIMS[id]
  const result = useExperiments(({ results }) => results[id])
  const activity = useExperiments(({ activity }) => activity[id])
  const open = useExperiments(({ opened }) => opened === id)
  const busy = isUnderWay(activity)

  return (
    <section className="experiment" aria-label={title}>
      <div className="experiment-claim">
        <h2>{title}</h2>
        <p className="muted">{claim}</p>
      </div>
      <div className="experiment-figures" data-stale={(busy && result && true) || undefined}>
        {result ? <Measures measures={result.measures} /> : <p className="muted">{plan}</p>}
      </div>
      <div className="experiment-outcome">
        {activity && busy ? <Progress title={title} activity={activity} /> : result && <VerdictBadge {...result} />}
        <div className="row">
          {/* Not `disabled`, which would drop the keyboard's focus. */}
          <button
            className="button chip"
            aria-label={`Run ${title}`}
            aria-disabled={busy}
            onClick={() => void runExperiments([id])}
          >
            {LABELS.run}
          </button>
          {result && (
            <button className="button chip" aria-expanded={open} onClick={() => showEvidence(open ? undefined : id)}>
              {LABELS.evidence} <ChevronDown aria-hidden />
            </button>
          )}
          {activity?.is === 'stopped' && <span className="muted small">Stopped</span>}
        </div>
      </div>
      {activity?.is === 'failed' && (
        <p className="notice experiment-wide" data-tone="danger" role="alert">
          <strong>It did not finish.</strong> {activity.message}
        </p>
      )}
      {result?.growth && (
        <div className="experiment-wide" data-stale={busy || undefined}>
          <GrowthChart {...result.growth} />
        </div>
      )}
      {open && result && (
        <div className="experiment-wide">
          <Boundary name="The evidence">
            <UnthrottledSuspense fallback={<p className="muted">Loading the evidence…</p>}>
              <Evidence id={id} result={result} />
            </UnthrottledSuspense>
          </Boundary>
        </div>
      )}
    </section>
  )
}

function Progress({ title, activity }: { title: string; activity: Activity }) {
  if (activity.is !== 'running') return <p className="muted">{activity.is === 'waiting' ? 'Waiting…' : 'Stopping…'}</p>
  const { done, total } = activity
  return (
    <div>
      <p className="muted">{total ? `${done} of ${total}` : 'Starting…'}</p>
      <progress aria-label={`Progress of ${title}`} value={done} max={total} />
    </div>
  )
}

const LOOKS = {
  held: { icon: Check, tone: 'ok' },
  'partly held': { icon: Scale, tone: 'warn' },
  'did not hold': { icon: X, tone: 'danger' },
}

function VerdictBadge({ verdict }: { verdict: Verdict }) {
  const { icon: Icon, tone } = LOOKS[verdict.claim]
  const side = verdict.winner === 'split' || verdict.winner === 'tie' ? undefined : verdict.winner
  return (
    <p className="experiment-ruling">
      <strong data-server={side}>{winnerLabel(verdict)}</strong>{' '}
      <span className="badge" data-tone={tone}>
        <Icon aria-hidden /> Claim {verdict.claim}
      </span>
    </p>
  )
}
