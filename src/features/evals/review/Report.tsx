import { Check, ChevronRight, Minus, TriangleAlert } from 'lucide-react'
import { useState } from 'react'
import type { Finding, RuleResult, Review } from '../../../evals/review/review.ts'
import { formatCount } from '../../../ui/format.ts'

const FIRST_PLACES = 30

export function Report({ review: { score, marks, tokens }, tools }: { review: Review; tools: number }) {
  const scores = marks.flatMap((mark) => mark.score ?? [])
  const findings = marks.flatMap((mark) => mark.findings)
  const weakest = marks.find((mark) => mark.findings.length > 0 && mark.score === Math.min(...scores))
  return (
    <div className="panel">
      <div className="review-total">
        <p role="status" aria-label="Score">
          <strong>{score}</strong> / 100
        </p>
        <div>
          <h2>
            {formatCount(findings.length, 'finding')} in {formatCount(tools, 'tool')}
          </h2>
          <p className="muted small">
            The definitions cost {formatCount(tokens, 'token')} a turn (estimated). A principle scores the share of its
            checks that pass. The total is their mean, rounded down: ({scores.join(' + ')}) ÷ {scores.length}.
          </p>
        </div>
      </div>
      {marks.map((mark) => (
        <Principle key={mark.rule.id} mark={mark} open={mark === weakest} />
      ))}
    </div>
  )
}

function Principle({ mark: { rule, score, passed, checked, findings }, open }: { mark: RuleResult; open: boolean }) {
  const [Icon, tone] = findings.length > 0 ? [TriangleAlert, 'warn'] : checked > 0 ? [Check, 'ok'] : [Minus, undefined]
  const faults = [...new Set(findings.map(({ problem }) => problem))]
  return (
    <details className="review-principle" open={open} aria-label={rule.title}>
      <summary>
        <ChevronRight aria-hidden />
        <strong>{rule.title}</strong>
        <span className="review-asks muted small">{rule.asks}</span>
        <span className="badge" data-tone={tone}>
          <Icon aria-hidden /> {checked > 0 ? `${passed} of ${checked} pass` : 'Nothing to check'}
        </span>
        <b>{score}</b>
      </summary>
      <div className="stack">
        <p>
          <b>Why it matters.</b> {rule.why}
        </p>
        {faults.map((problem) => (
          <FindingGroup key={problem} findings={findings.filter((finding) => finding.problem === problem)} />
        ))}
      </div>
    </details>
  )
}

/** Findings with the same problem share one fix. */
function FindingGroup({ findings }: { findings: Finding[] }) {
  const [shown, setShown] = useState(FIRST_PLACES)
  return (
    <div className="notice review-finding" data-tone="warn">
      <ul className="row" aria-label="Where">
        {findings.slice(0, shown).map(({ tool, field }, index) => (
          <li key={index}>
            <code>{field === undefined ? tool : `${tool} › ${field}`}</code>
          </li>
        ))}
      </ul>
      {findings.length > shown && (
        <button className="button chip" onClick={() => setShown(Infinity)}>
          Show all {findings.length}
        </button>
      )}
      <p>
        {findings[0]?.problem} <b>Fix:</b> {findings[0]?.fix}
      </p>
    </div>
  )
}
