import { ChevronRight, Lightbulb, OctagonX, TriangleAlert } from 'lucide-react'
import { useState } from 'react'
import type { Finding, Review } from '../../../evals/review/review.ts'
import { placeName, SEVERITY_LABELS, summaryOf } from '../../../evals/review/show.ts'
import { formatCount } from '../../../ui/format.ts'

const FIRST_PLACES = 30

const LOOKS = {
  error: { Icon: OctagonX, tone: 'danger' },
  warning: { Icon: TriangleAlert, tone: 'warn' },
  advice: { Icon: Lightbulb, tone: undefined },
}

export function Report({ review }: { review: Review }) {
  return (
    <div className="panel">
      <div className="review-total">
        <h2>{summaryOf(review)}</h2>
        <p className="muted small">
          An error harms or breaks. A warning is a likely fault, judged from the tool’s words. Advice is optional.
        </p>
      </div>
      {review.findings.map((finding) => (
        <FindingView key={finding.id} finding={finding} />
      ))}
    </div>
  )
}

function FindingView({ finding: { severity, problem, why, fix, places } }: { finding: Finding }) {
  const [shown, setShown] = useState(FIRST_PLACES)
  const { Icon, tone } = LOOKS[severity]
  return (
    <details className="review-finding" open={severity !== 'advice'} aria-label={problem}>
      <summary>
        <ChevronRight aria-hidden />
        <span className="badge" data-tone={tone}>
          <Icon aria-hidden /> {SEVERITY_LABELS[severity]}
        </span>
        <strong>{problem}</strong>
        <span className="muted small">{formatCount(places.length, 'place')}</span>
      </summary>
      <div className="stack">
        <ul className="row" aria-label="Where">
          {places.slice(0, shown).map((place, index) => (
            <li key={index}>
              <code>{placeName(place)}</code> {place.detail && <span>{place.detail}</span>}
            </li>
          ))}
          {places.length > shown && (
            <li>
              <button className="button chip" onClick={() => setShown(Infinity)}>
                Show all {places.length}
              </button>
            </li>
          )}
        </ul>
        <p>
          <b>Why it matters:</b> {why}
        </p>
        <p>
          <b>Fix:</b> {fix}
        </p>
      </div>
    </details>
  )
}
