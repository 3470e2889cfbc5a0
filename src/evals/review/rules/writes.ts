import { named, toolsWhere, type Rule } from '../rule.ts'

const isKey = named(/^(idempotency( key| token| id)?|(client )?request (id|key)|client token|dedup\w* (key|id))$/)

export const WRITES: Rule[] = [
  {
    id: 'false-read-only',
    severity: 'warning',
    problem: 'A tool is marked read-only, but seems to write.',
    why: 'A host may run a read-only tool without asking the user.',
    fix: 'Set "readOnlyHint" to false. If it does only read, reword what says otherwise.',
    find: toolsWhere(
      ({ annotations, effect }) =>
        annotations?.readOnlyHint &&
        (effect.evidence ?? (annotations.destructiveHint && 'Its "destructiveHint" is true.')),
    ),
  },
  {
    id: 'unsafe-retry',
    severity: 'warning',
    problem: 'A tool that may write does not promise that a retry is safe.',
    why: 'When a reply is lost, the model calls again. Nothing tells it whether the change is then made twice.',
    fix: 'Require an "idempotencyKey", and answer a repeat with the first result. If a repeat already changes nothing, set "idempotentHint", or "readOnlyHint" if it only reads.',
    find: toolsWhere(
      ({ effect, annotations, fields }) =>
        effect.writes && !annotations?.idempotentHint && !fields.some((field) => isKey(field) && field.required),
    ),
  },
  {
    id: 'missing-hints',
    severity: 'advice',
    problem: 'A tool does not say whether it writes or destroys.',
    why: 'A host decides from these hints when to ask the user. Without them it must assume the worst.',
    fix: 'Set "readOnlyHint" in its annotations and, if that is false, "destructiveHint".',
    find: toolsWhere(
      ({ annotations: { readOnlyHint, destructiveHint } = {} }) =>
        readOnlyHint === undefined || (!readOnlyHint && destructiveHint === undefined),
    ),
  },
]
