import type { Listing } from '../../host/request.ts'
import type { CountTokens } from '../score.ts'
import { sum } from '../sum.ts'
import { fieldsOf } from './fields.ts'
import { wordsOf, type Fault, type Rule, type ReviewedTool } from './rule.ts'
import { annotations, idempotency, outputSchemas } from './rules/effects.ts'
import { bounds, enums, paging, reason } from './rules/inputs.ts'
import { descriptions, names, narrow, tokenCost } from './rules/wording.ts'

const RULES = [
  names,
  descriptions,
  narrow,
  enums,
  bounds,
  paging,
  outputSchemas,
  annotations,
  idempotency,
  reason,
  tokenCost,
]

export interface Finding extends Fault {
  tool: string
  /** Absent when the finding is about the whole tool. */
  field?: string
}

export interface RuleResult {
  rule: Rule
  checked: number
  passed: number
  /** The share of checks passed, out of 100. Absent where the rule had nothing to check. */
  score?: number
  findings: Finding[]
}

export interface Review {
  /** The mean of the rules' scores. Absent for a server without tools. */
  score?: number
  marks: RuleResult[]
  /** The tokens in all tool definitions together. */
  tokens: number
}

/** Counts the tokens that a host sends the model for one tool. Output schemas and annotations are not sent. */
export const definitionTokens = ({ name, description, inputSchema }: Listing['tools'][number], count: CountTokens) =>
  count(JSON.stringify({ name, description, inputSchema }))

function applyRule(rule: Rule, tools: ReviewedTool[]): RuleResult {
  const checks = tools.flatMap((tool) => rule.check(tool, tools).map((check) => ({ tool: tool.name, ...check })))
  const findings = checks.flatMap(({ tool, field, fault }) => (fault ? [{ tool, field, ...fault }] : []))
  const [checked, passed] = [checks.length, checks.length - findings.length]
  // Rounded down here and below, so that 100 means no finding.
  return { rule, checked, passed, findings, score: checked > 0 ? Math.floor((100 * passed) / checked) : undefined }
}

/** Reviews a server's tool definitions. It calls no tool, so it can't check that they behave as described. */
export function review({ tools }: Listing, count: CountTokens): Review {
  const reviewed = tools.map((tool) => ({
    ...tool,
    words: wordsOf(tool.name),
    fields: fieldsOf(tool.inputSchema),
    tokens: definitionTokens(tool, count),
  }))
  const marks = RULES.map((rule) => applyRule(rule, reviewed))
  const scores = marks.flatMap(({ score }) => score ?? [])
  return {
    score: scores.length > 0 ? Math.floor(sum(scores) / scores.length) : undefined,
    marks,
    tokens: sum(reviewed.map(({ tokens }) => tokens)),
  }
}
