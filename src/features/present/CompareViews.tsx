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
import { Verdict } from '../compare/Verdict.tsx'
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

export function Scores() {
  const run = useCompare((compare) => compare.run)
  return run && <Verdict run={run} stale={false} />
}

function progressOf(activity?: Activity) {
  if (activity?.is === 'failed') return activity.message
  if (activity?.is !== 'running') return 'Waiting'
  return activity.total ? `Measuring: ${activity.done} of ${activity.total}` : 'Measuring…'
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
