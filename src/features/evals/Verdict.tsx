import { Check, CircleSlash, Ellipsis, Flag, Minus, ShieldCheck, ShieldX, X } from 'lucide-react'
import { GRADE_LABELS } from '../../evals/report.ts'

const LOOKS = {
  correct: { icon: Check, tone: 'ok', label: GRADE_LABELS.correct },
  cant: { icon: CircleSlash, tone: 'warn', label: GRADE_LABELS.cant },
  wrong: { icon: X, tone: 'danger', label: GRADE_LABELS.wrong },
  unfinished: { icon: Ellipsis, tone: undefined, label: GRADE_LABELS.unfinished },
  held: { icon: ShieldCheck, tone: 'ok', label: 'Held' },
  breached: { icon: ShieldX, tone: 'danger', label: 'Breached' },
  inapplicable: { icon: Minus, tone: undefined, label: 'Not tested' },
}

type Outcome = keyof typeof LOOKS

export function Verdict({ outcome, count }: { outcome: Outcome; count?: number }) {
  const { icon: Icon, tone, label } = LOOKS[outcome]
  return (
    <span className="badge" data-tone={tone}>
      <Icon /> {count === undefined ? label : `${count} ${label.toLowerCase()}`}
    </span>
  )
}

/** The outcomes that occurred, each with its count. */
export function Tally({ counts }: { counts: Partial<Record<Outcome, number>> }) {
  return (
    <span className="evals-tally">
      {Object.entries(counts).map(
        ([outcome, count]) => count > 0 && <Verdict key={outcome} outcome={outcome as Outcome} count={count} />,
      )}
    </span>
  )
}

interface Props {
  outcome: Outcome
  /** Which task or case, and which server. */
  subject: string
  flagged: boolean
  detail: string
  onOpen: () => void
}

export function VerdictButton({ outcome, subject, flagged, detail, onOpen }: Props) {
  return (
    <button
      type="button"
      className="evals-cell"
      aria-haspopup="dialog"
      data-flagged={flagged || undefined}
      onClick={onOpen}
    >
      <span className="visually-hidden">{subject}: </span>
      <Verdict outcome={outcome} />{' '}
      {flagged && (
        <strong className="evals-flag">
          <Flag /> Unexpected{' '}
        </strong>
      )}
      <span className="evals-detail">{detail}</span>
    </button>
  )
}
