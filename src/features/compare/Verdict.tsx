import { Check, CircleSlash, Minus, X } from 'lucide-react'
import { serverLabel } from '../../servers/registry.ts'
import type { Lane } from './lane.ts'
import { isFreeForm } from './question.ts'
import { useTokenizer } from '../models/tokenizer.ts'
import { score } from '../../evals/score.ts'
import { run as runAgain, type Run } from './store.ts'
import { showExpected } from '../../evals/golden/grade.ts'
import { chooseModel } from '../models/store.ts'
import { ScoreCard } from '../transcript/ScoreCard.tsx'
import { useScrollIntoView } from './use-scroll-into-view.ts'
import { explainCost } from './explain-cost.ts'

const GRADES = {
  correct: { label: 'Correct', tone: 'ok', Icon: Check },
  cant: { label: 'Said it can’t', tone: 'warn', Icon: CircleSlash },
  wrong: { label: 'Wrong', tone: 'danger', Icon: X },
  unfinished: { label: 'No answer', tone: undefined, Icon: Minus },
  ungraded: { label: 'Not graded', tone: undefined, Icon: Minus },
}

const gradeOf = ({ verdict, transcript }: Lane) =>
  verdict?.grade ?? (transcript.phase.is === 'answered' ? 'ungraded' : 'unfinished')
const cannotWin = (lane: Lane) => !['correct', 'ungraded'].includes(gradeOf(lane))

export function Verdict({ run, stale }: { run: Run; stale: boolean }) {
  const ref = useScrollIntoView()
  const beyondScript = run.model.kind === 'scripted' && isFreeForm(run.question)
  return (
    <section ref={ref} className="panel verdict" aria-label={beyondScript ? 'Other models' : 'Score card'}>
      {stale && <p className="muted">For the earlier question: {run.question}</p>}
      {beyondScript ? <OtherModels /> : <Scores run={run} />}
    </section>
  )
}

function OtherModels() {
  function play() {
    chooseModel('you')
    void runAgain()
  }
  return (
    <div className="row">
      <p className="why">The scripted model can’t take a free-form question. The other two can.</p>
      <button className="button primary push" onClick={play}>
        Play the model yourself
      </button>
      <button className="button" onClick={() => chooseModel('live')}>
        Use a live model
      </button>
    </div>
  )
}

function Scores({ run: { lanes, model } }: { run: Run }) {
  const { count, failed } = useTokenizer()
  const entries = lanes.map((lane) => {
    const { label, tone, Icon } = GRADES[gradeOf(lane)]
    return {
      server: lane.server,
      score: score(lane.transcript, count),
      cannotWin: cannotWin(lane),
      correctness: (
        <span className="badge grade" data-tone={tone}>
          <Icon />
          {label}
        </span>
      ),
    }
  })
  const expected = lanes.find(({ verdict }) => verdict)?.verdict?.expected
  const losers = lanes.filter(cannotWin).map(({ server }) => serverLabel(server))
  const sentence =
    losers.length > 0
      ? `${losers.join(' and ')} gave no right answer, and a low cost wins nothing without one.`
      : count && explainCost(lanes, count)

  let counted = failed ? 'The tokenizer could not be downloaded.' : 'Loading the tokenizer…'
  if (count) counted = 'Tokens are estimated with the cl100k tokenizer, and include the context resent on each turn.'
  if (entries.every((entry) => entry.score.tokens?.estimated === false)) counted = 'Tokens are as the provider counted.'

  return (
    <>
      <ScoreCard entries={entries} timeLabel={model.kind === 'you' ? 'Time (your thinking too)' : 'Time'} />
      <p className="why" role="status">
        {sentence}
      </p>
      <p className="muted small">
        {expected && (
          <>
            Expected answer: <strong className="expected">{showExpected(expected)}</strong>.{' '}
          </>
        )}
        {lanes.map(({ verdict }) => verdict?.note && `${verdict.note} `)}
        {lanes.some(({ wrote }) => wrote) && (
          <strong>What you allowed ran on the live data. Reset database undoes it. </strong>
        )}
        {model.kind === 'scripted' && 'Scripted model, real calls. '}
        {counted}
      </p>
    </>
  )
}
