import { serverLabel } from '../../servers/registry.ts'
import { emptyLane } from '../compare/lane.ts'
import { questionOf, useQuestion } from '../compare/question.ts'
import { useCompare } from '../compare/store.ts'
import { useHost } from '../connections/store.ts'
import { useExperiments, verdictSummary, type Activity } from '../experiments/store.ts'
import { winnerOf } from '../../evals/experiments/verdict.ts'
import { SIDES } from '../../evals/experiments/result.ts'
import { usePresent } from './store.ts'
import { Measures } from '../experiments/Measures.tsx'
import { LaneView } from '../compare/LaneView.tsx'
import { Scores } from '../compare/Verdict.tsx'
import { GrowthChart } from '../experiments/GrowthChart.tsx'
import { ReachNote, ReachRows } from '../transcript/ReachRows.tsx'
import { ScoreTable } from '../transcript/ScoreCard.tsx'
import { useReach } from '../transcript/use-reach.ts'
import { formatCount } from '../../ui/format.ts'
import '../compare/compare.css'
import './comparing.css'

export function Tools() {
  const servers = useHost((host) => host.servers)
  return (
    <div className="slide-pair">
      {SIDES.map((server) => {
        const listed = servers[server]
        const tools = listed?.is === 'listed' ? listed.listing.tools : []
        return (
          <section key={server} className="panel slide-tools" data-server={server} aria-label={serverLabel(server)}>
            <div className="slide-band">
              <h2>{serverLabel(server)}</h2>
              <span className="push">{formatCount(tools.length, 'tool')}</span>
            </div>
            {listed?.is === 'failed' && <p>{listed.message}</p>}
            <ul>
              {tools.map(({ name, description }) => (
                <li key={name}>
                  <code>{name}</code>
                  {tools.length === 1 && <p>{description}</p>}
                </li>
              ))}
            </ul>
          </section>
        )
      })}
    </div>
  )
}

const Question = () => <p className="slide-question">“{useQuestion(questionOf)}”</p>

export function Lanes() {
  const { run, targets } = useCompare()
  return (
    <>
      <Question />
      <div className="slide-pair">
        {(run?.lanes ?? targets.map(emptyLane)).map((lane, at) => (
          <LaneView key={at} at={at} lane={lane} model={run?.model} stale={false} />
        ))}
      </div>
    </>
  )
}

export function Costs() {
  const run = useCompare((compare) => compare.run)
  return (
    <section className="panel verdict" aria-label="Score card">
      {run && <Scores run={run} />}
    </section>
  )
}

export function Reach() {
  const reach = useReach(SIDES)
  return (
    <section className="panel verdict slide-reach" aria-label="Reach">
      <ScoreTable servers={SIDES}>
        <tbody>
          <ReachRows servers={SIDES} reach={reach} />
        </tbody>
      </ScoreTable>
      <p className="muted small">
        <ReachNote servers={SIDES} reach={reach} />
      </p>
    </section>
  )
}

function progressOf(activity?: Activity) {
  if (activity?.is === 'failed') return activity.message
  if (activity?.is !== 'running') return 'Waiting'
  return activity.total ? `Measuring: ${activity.done} of ${activity.total}` : 'Measuring…'
}

export function Growth() {
  const { results, activity } = useExperiments()
  const growth = results.growth?.growth
  if (!growth) return <p className="pause">{progressOf(activity.growth)}</p>
  return (
    <section className="panel slide-growth" aria-label="Growth">
      <GrowthChart {...growth} />
    </section>
  )
}

const TONES = { held: 'ok', 'partly held': 'warn', 'did not hold': 'danger' }

export function VerdictRows() {
  const { results, activity } = useExperiments()
  const ahead = usePresent((present) => present.measuredAhead)
  const { rows, sentence } = verdictSummary(results)
  return (
    <>
      <ul className="panel slide-verdict" aria-label="Verdict">
        {rows.map(({ id, title, verdict, measures, outcome }) => (
          <li key={id}>
            <h2>{title}</h2>
            <p data-server={SIDES.find((side) => side === verdict?.winner)}>
              <strong>{verdict ? outcome : progressOf(activity[id])}</strong>
              {verdict && (
                <span className="small" data-tone={TONES[verdict.claim]}>
                  The claim {verdict.claim}
                </span>
              )}
            </p>
            <Measures measures={SIDES.flatMap((side) => measures.find((each) => winnerOf(each) === side) ?? [])} />
          </li>
        ))}
      </ul>
      <p className="small" role="status">
        <strong>{sentence}</strong> Scripted model, measured {ahead ? 'earlier ' : ''}in this tab.
      </p>
    </>
  )
}
