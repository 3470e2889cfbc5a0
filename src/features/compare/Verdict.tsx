import { Check, CircleSlash, Minus, X } from 'lucide-react'
import { serverInfo } from '../../servers/registry.ts'
import type { Lane } from './lane.ts'
import { useTokenizer } from '../models/tokenizer.ts'
import { CACHING, score } from '../../evals/score.ts'
import type { Run } from './store.ts'
import { showAnswer } from '../../host/agent/answer.ts'
import { useOutdated } from '../transcript/use-outdated.ts'
import { useRoute } from '../router/router.ts'
import { ScoreCard } from '../transcript/ScoreCard.tsx'
import { sideLabel } from '../transcript/side.ts'
import { ReachNote } from '../transcript/ReachRows.tsx'
import { useReach, type ReachState } from '../transcript/use-reach.ts'
import { useScrollIntoView } from '../../ui/use-scroll-into-view.ts'
import { Outcomes } from './Outcomes.tsx'
import { explainCost } from './explain-cost.ts'

const GRADES = {
  correct: { label: 'Correct', tone: 'ok', Icon: Check },
  cant: { label: 'Said it can’t', tone: 'warn', Icon: CircleSlash },
  wrong: { label: 'Wrong', tone: 'danger', Icon: X },
  unfinished: { label: 'No answer', tone: undefined, Icon: Minus },
  ungraded: { label: 'Not graded', tone: undefined, Icon: Minus },
}

function gradeOf({ verdict, transcript: { phase } }: Lane) {
  if (verdict) return verdict.grade
  if (phase.is !== 'answered') return 'unfinished'
  return phase.answer?.is === 'cant' ? 'cant' : 'ungraded'
}

const isAtUrl = (server: string) => serverInfo(server).kind === 'url'

/** What came of the writes that the user allowed. A write whose reply was dropped shows only in the row count. */
function describeWrites(lanes: Lane[]) {
  const writes = lanes
    .flatMap(({ transcript }) => transcript.steps.filter((step) => step.is === 'call'))
    .filter(({ sent }) => sent?.writes)
  if (writes.some(({ sent }) => sent && isAtUrl(sent.server)))
    return 'A write that you allowed was sent to a server at a URL. Reset database does not undo that.'
  if (writes.some(({ isError }) => !isError) || lanes.some(({ verdict }) => verdict?.rowsAdded))
    return 'A write that you allowed ran on the live data. Reset database undoes it.'
  return writes.length > 0 ? 'Every write that you allowed ended in an error.' : undefined
}

export function Verdict({ run, stale }: { run: Run; stale: boolean }) {
  const ref = useScrollIntoView()
  // No lesson asks about reach, and beside one the lanes need the room.
  const Card = useRoute((route) => route.view === 'learn') ? Scores : ScoresAndReach
  const { data, code } = useOutdated(run.versions)
  return (
    <section ref={ref} className="panel verdict" aria-label="Score card">
      {stale && <p className="muted">For the earlier question: {run.question}</p>}
      {(data || code) && (
        <p role="status">
          <strong>Out of date:</strong> {data ? 'the data has been reset or changed' : 'My server has new code'} since
          this run began.
        </p>
      )}
      {run.request ? <Outcomes run={run} /> : <Card run={run} />}
    </section>
  )
}

function ScoresAndReach({ run }: { run: Run }) {
  return <Scores run={run} reach={useReach(run.lanes.flatMap(({ servers }) => servers))} />
}

export function Scores({ run: { lanes, model }, reach }: { run: Run; reach?: ReachState }) {
  const { count, failed } = useTokenizer()
  const entries = lanes.map((lane) => {
    const { label, tone, Icon } = GRADES[gradeOf(lane)]
    return {
      server: lane.servers,
      score: score(lane.transcript, count),
      cannotWin: gradeOf(lane) !== 'correct',
      correctness: (
        <span className="badge grade" data-tone={tone}>
          <Icon />
          {label}
        </span>
      ),
    }
  })
  const expected = [...new Set(lanes.flatMap(({ verdict }) => (verdict ? showAnswer(verdict.expected) : [])))]
  const losers = lanes
    .filter((lane) => !['correct', 'ungraded'].includes(gradeOf(lane)))
    .map(({ servers }) => sideLabel(servers))
  const writes = describeWrites(lanes)
  const sentence =
    losers.length > 0
      ? `${losers.join(' and ')} gave no right answer, and a low cost wins nothing without one.`
      : count && explainCost(lanes, count)

  let counted = failed ? 'The tokenizer could not be downloaded.' : 'Loading the tokenizer…'
  if (count) counted = 'Tokens are cl100k estimates, with the context resent on each turn.'
  if (entries.every((entry) => entry.score.tokens?.estimated === false)) counted = 'Tokens are as the provider counted.'

  return (
    <>
      <ScoreCard entries={entries} model={model.kind} reach={reach} />
      <p className="why" role="status">
        {sentence}
      </p>
      <p className="muted small">
        {expected.length > 0 && (
          <>
            Expected answer: <strong className="expected">{expected.join(' and ')}</strong>.{' '}
          </>
        )}
        {lanes.map(({ servers, verdict }) => verdict?.note && `${sideLabel(servers)}: ${verdict.note} `)}
        {lanes.some(({ servers, verdict }) => verdict && servers.some(isAtUrl)) &&
          'Answers are graded on this page’s data, which a server at a URL may not hold. '}
        {writes && <strong>{writes} </strong>}
        {model.kind === 'scripted' && 'Scripted model, real calls. '}
        {counted} {CACHING} {reach && <ReachNote servers={lanes.map(({ servers }) => servers)} reach={reach} />}
      </p>
    </>
  )
}
