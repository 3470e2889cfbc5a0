import type { Field } from '../fields.ts'
import { fieldsWhere, isArgument, isFreeText, named, toolsWhere, type Rule } from '../rule.ts'

const namesCode = named(/(^| )(sql|command|cmd|script|graphql|cypher)$/)
const DESCRIBES_CODE =
  /\b(sql (query|statement)|shell command|(code|script|expression) to (run|execute|evaluate)|javascript (code|function|expression)|python code)|=> \{/i

const namesChoice = named(/(^| )(type|kind|category|status|mode|level|units?|format|sort|direction|priority|role)$/)
const listsChoices = ({ description }: Field) => /\b(one of|either)\b:? ['"`]|\bone of:/i.test(description)

const LIMITS = { string: ['maxLength', 'format'], number: ['maximum', 'exclusiveMaximum'], array: ['maxItems'] }
const isUnbounded = ({ types, limited }: Field) =>
  types.length === 0
    ? !limited('string')
    : Object.entries(LIMITS).some(([type, keywords]) => types.includes(type) && !limited(type, ...keywords))

const MAX_ARGUMENTS = 10

export const INPUTS: Rule[] = [
  {
    id: 'runs-code',
    severity: 'warning',
    problem: 'The model writes code for the server to run.',
    why: 'Whoever steers the model, a planted note included, can do all that the code can.',
    fix: 'Offer a tool for each task, and keep the code inside.',
    find: fieldsWhere((field) => isFreeText(field) && (namesCode(field) || DESCRIBES_CODE.test(field.description))),
  },
  {
    id: 'several-jobs',
    severity: 'advice',
    problem: `A tool takes a choice of action, or more than ${MAX_ARGUMENTS} arguments.`,
    why: 'A host allows or denies a whole tool, so it cannot allow just one of its jobs.',
    fix: 'Make a tool for each task.',
    find: toolsWhere(
      ({ fields }) => fields.some(named(/^(action|operation|op)$/)) || fields.filter(isArgument).length > MAX_ARGUMENTS,
    ),
  },
  {
    id: 'no-enum',
    severity: 'advice',
    problem: 'A field looks like a choice, but takes any text.',
    why: 'A model invents likely values, and each wrong guess costs a turn.',
    fix: 'If the values are fixed, list them in an "enum".',
    find: fieldsWhere((field) => isFreeText(field) && (namesChoice(field) || listsChoices(field))),
  },
  {
    id: 'unbounded-input',
    severity: 'advice',
    problem: 'A text, number or list has no upper limit.',
    why: 'A stated limit lets the model get it right at once, and the server refuse before doing any work.',
    fix: 'Add "maxLength", "maximum" or "maxItems".',
    find: fieldsWhere(isUnbounded),
  },
  {
    id: 'no-reason',
    severity: 'advice',
    problem: 'The model has nowhere to say why it calls.',
    why: 'With the reason in the log, you can see what the model was after when a call went wrong.',
    fix: 'Add an optional "reason", and only log it.',
    find: toolsWhere(({ fields }) => !fields.some(named(/^(reason|intent|rationale)$/))),
  },
]
