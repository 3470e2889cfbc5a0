import type { Field } from '../fields.ts'
import { fault, isFreeText, named, PASS, type Rule } from '../rule.ts'

const soundsLikeChoice = named(
  /(^| )(type|kind|category|status|mode|level|units?|format|sort|direction|priority|role)$/,
)
const listsChoices = ({ description }: Field) => /\b(one of|either)\b:? ['"`]|\bone of:/i.test(description)

export const enums: Rule = {
  id: 'enums',
  title: 'Enums',
  asks: 'Each text field that looks like a choice, by its name or description, lists its values.',
  why: 'A model invents likely values, and each wrong guess costs a turn.',
  check: ({ fields }) =>
    fields
      .filter(({ types }) => types.includes('string'))
      .flatMap((field) => {
        if (!isFreeText(field)) return [PASS]
        if (!soundsLikeChoice(field) && !listsChoices(field)) return []
        return [fault('It looks like a choice, but takes any text.', 'List the values in an "enum".', field.path)]
      }),
}

const LIMITS = [
  {
    type: 'string',
    keywords: ['maxLength', 'format'],
    problem: 'Text of any length fits.',
    fix: 'Add "maxLength": 120',
  },
  {
    type: 'number',
    keywords: ['maximum', 'exclusiveMaximum'],
    problem: 'Any large number fits.',
    fix: 'Add "maximum": 50',
  },
  { type: 'array', keywords: ['maxItems'], problem: 'A list of any length fits.', fix: 'Add "maxItems": 50' },
]

export const bounds: Rule = {
  id: 'bounds',
  title: 'Bounds',
  asks: 'Each text, number and list has an upper limit.',
  why: 'A stated limit lets the model get it right at once, and the server refuse before doing any work.',
  check: ({ fields }) =>
    fields.flatMap(({ types, limited, path }) => {
      if (types.length === 0)
        return [limited('string') ? PASS : fault('Any value fits.', 'Give it a "type" and a limit.', path)]
      const due = LIMITS.filter(({ type }) => types.includes(type))
      const open = due.find(({ type, keywords }) => !limited(type, ...keywords))
      if (open) return [fault(open.problem, `${open.fix}, or the most that makes sense.`, path)]
      return due.length > 0 ? [PASS] : []
    }),
}

const isLimit = named(/^(limit|count|first|top( k)?|per page|page size|max( \w+)?)$/)
const isCursor = named(/(^| )(cursor|offset|page|page token|after)$/)

export const paging: Rule = {
  id: 'paging',
  title: 'Paging',
  asks: 'Each search or find tool takes a limit, and each list tool a cursor as well.',
  why: 'A list grows with the data, until one answer fills the context.',
  check({ words, fields }) {
    const verb = words.slice(0, 2).find((word) => /^(list|search|find)$/.test(word))
    if (!verb) return []
    if (!fields.some(isLimit))
      return [fault('The model cannot ask for less.', 'Add "limit", with a default and a maximum.')]
    if (verb === 'list' && !fields.some(isCursor))
      return [fault('What lies past the limit is out of reach.', 'Return "nextCursor", and take it back as "cursor".')]
    return [PASS]
  },
}

export const reason: Rule = {
  id: 'reason',
  title: 'Reason',
  asks: 'Each tool takes a reason or an intent.',
  why: 'With the reason in the log, you can see what the model was after when a call went wrong.',
  check: ({ fields }) => [
    fields.some(named(/^(reason|intent|rationale)$/))
      ? PASS
      : fault('The model has nowhere to say why it calls.', 'Add an optional "reason", and only log it.'),
  ],
}
