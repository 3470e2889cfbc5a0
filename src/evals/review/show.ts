import type { Finding, Review } from './review.ts'
import type { Place, Severity } from './rule.ts'

export const SEVERITY_LABELS: Record<Severity, string> = { error: 'Error', warning: 'Warning', advice: 'Advice' }

const MAX_PLACES = 12

const counted = (count: number, noun: string, plural = `${noun}s`) => `${count} ${count === 1 ? noun : plural}`

export const summaryOf = ({ tools, counts }: Review) =>
  `${counted(counts.error, 'error')}, ${counted(counts.warning, 'warning')} and ` +
  `${counted(counts.advice, 'piece of advice', 'pieces of advice')} for ${counted(tools, 'tool')}`

export const placeName = ({ subject, field }: Place) => (field ? `${subject} › ${field}` : subject)

/** Evidence gets a line for each place. Without any, a long list of fields shrinks to their tools. */
function placeLines(places: Place[]) {
  if (places.some(({ detail }) => detail))
    return places.map((place) => placeName(place) + (place.detail ? `: ${place.detail}` : ''))
  return [[...new Set(places.map(places.length > MAX_PLACES ? ({ subject }) => subject : placeName))].join(', ')]
}

export const showFinding = ({ id, severity, problem, why, fix, places }: Finding) =>
  [
    `${SEVERITY_LABELS[severity]}: ${problem} [${id}]`,
    ...placeLines(places).map((line) => `  - ${line}`),
    `  Why: ${why}`,
    `  Fix: ${fix}`,
  ].join('\n')

/** The review as plain text for a terminal, with its summary last. */
export const showReview = (review: Review) =>
  [...review.findings.map(showFinding), `${summaryOf(review)}.`].join('\n\n')
