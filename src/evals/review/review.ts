import type { Listing } from '../../host/request.ts'
import { effectOf } from './effect.ts'
import { fieldsOf } from './fields.ts'
import { printable } from './invisible.ts'
import { SEVERITIES, type Cause, type Place, type Severity } from './rule.ts'
import { HIDDEN_TEXT } from './rules/hidden-text.ts'
import { HOSTS } from './rules/hosts.ts'
import { INPUTS } from './rules/inputs.ts'
import { OVERLAP } from './rules/overlap.ts'
import { READS } from './rules/reads.ts'
import { WORDING } from './rules/wording.ts'
import { WRITES } from './rules/writes.ts'
import { wordsOf } from './words.ts'

const RULES = [HIDDEN_TEXT, HOSTS, WRITES, READS, OVERLAP, INPUTS, WORDING].flat()

/** One cause, with every place that it concerns. */
export interface Finding extends Cause {
  places: Place[]
}

export interface Review {
  tools: number
  counts: Record<Severity, number>
  /** Errors first, then warnings, then advice. */
  findings: Finding[]
}

/** A place quotes the server, whose text must not hide anything or send escape codes to a terminal. */
const printablePlace = ({ subject, field, detail }: Place): Place => ({
  subject: printable(subject),
  ...(field && { field: printable(field) }),
  ...(detail && { detail: printable(detail) }),
})

/** Reviews what a server lists. It calls no tool, so it can't check that they behave as described. */
export function review(listing: Listing): Review {
  const tools = listing.tools.map((tool) => ({
    ...tool,
    words: wordsOf(tool.name),
    fields: fieldsOf(tool.inputSchema),
    effect: effectOf(tool),
  }))
  const all = RULES.flatMap((rule) => {
    const { id, severity, problem, why, fix } = rule
    const places = rule.find(tools, listing).map(printablePlace)
    return places.length > 0 ? [{ id, severity, problem, why, fix, places }] : []
  })
  const of = (severity: Severity) => all.filter((finding) => finding.severity === severity)
  return {
    tools: tools.length,
    counts: { error: of('error').length, warning: of('warning').length, advice: of('advice').length },
    findings: SEVERITIES.flatMap(of),
  }
}
