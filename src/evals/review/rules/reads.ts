import { fieldsOf, type Field } from '../fields.ts'
import { fieldsWhere, isArgument, named, toolsWhere, type ReviewedTool, type Rule } from '../rule.ts'
import { anyOf, firstSentence } from '../words.ts'

const isNumber = ({ types }: Field) => types.includes('number')
const namesLimit = named(
  /(^| )(limit|per page|page size|max|maximum|tail)( |$)|^(count|first|last|top|top [kn]|[kn]|size|take|head|tail|length|how many|(num|number|n)( of)? \w+|\w+ count)$/,
)
/** `maxPrice` and `maxDepth` filter a list without bounding it. */
const namesFilter = named(/\b(price|cost|amount|total|age|date|time|depth|distance|weight|height|score|rating|level)\b/)
const isLimit = (field: Field) => isNumber(field) && namesLimit(field) && !namesFilter(field)
const isCursor = named(/(^| )(cursor|offset|page|page (token|number)|next token|after|skip|start index)$/)
const isKey = named(/(^| )(id|name|path|key|uri|url|sku|slug|number|code|ref|email)$/)
const isKeys = named(/(^| )(ids|names|paths|keys|uris|urls|skus)$/)

const STATES_CAP =
  /\b(at most|up to|no more than|max(imum)?( of)?|first|top|last|latest|newest|limited to|capped at|cut (off )?(at|after)):? \d|\b\d+ (most|latest|newest)\b|\btruncate/i
const SAYS_MANY =
  /^(\w+ ){0,3}(all|each|every|rows|records|entries|everything|entire|whole|(list|listing|array) of)\b(?! (\w+ )?(details?|information|info|fields?|metadata|properties)\b)|^(lists?|search(es)?)\b|^\w+ (the )?\w+s (whose|that|which|matching)\b|\brecursive/i

const lists = anyOf(
  'list search dump export all history tree browse catalog catalogue inventory ledger feed people children',
)
/** Plurals that describe one thing, and sets that are small by nature. */
const isFew = anyOf(`detail stats statistics status settings preference info contents metadata address coordinate
  allowed supported type category format language currency unit capability option property condition total hour
  direction dimension permission env environment`)

function returnsMany({ words, description = '', fields, outputSchema }: ReviewedTool) {
  const end = words.findIndex((word) => /^(by|for|of|in|with|from)$/.test(word))
  const subject = end > 0 ? words.slice(0, end) : words
  if (isFew(subject.at(-1)) || words.some((word) => /^(allowed|supported|count|sum|compare)$/.test(word))) return false
  if (/^(\w+ ){0,2}(total|number of|how many)\b/i.test(description)) return false
  const required = fields.filter((field) => field.required && isArgument(field))
  if (required.some(isKeys)) return false

  const arrays = fieldsOf(outputSchema).filter(({ types, path }) => types.includes('array') && !path.includes('[]'))
  if (arrays.length > 0 && arrays.every((array) => array.limited('array', 'maxItems'))) return false
  if (words.some(lists) || /[^siu]s$/.test(subject.at(-1) ?? '') || SAYS_MANY.test(firstSentence(description)))
    return true
  // The lists inside one record, which a key picks, don't grow with the data.
  const holdsRecords = fieldsOf(outputSchema).some(({ path }) => /^(data\.)?[^.]+\[]\./.test(path))
  return holdsRecords && !required.some(isKey)
}

const isList = (tool: ReviewedTool) => !tool.effect.writes && returnsMany(tool)

export const READS: Rule[] = [
  {
    id: 'unbounded-read',
    severity: 'warning',
    problem: 'A read declares no limit on how much it returns.',
    why: 'Its result grows with the data, until one answer fills the model’s context.',
    fix: 'Take a "limit" with a default and a maximum, and a cursor for the rest. If it has a cap, say so in its description.',
    find: toolsWhere(
      (tool) =>
        isList(tool) &&
        !tool.fields.some((field) => isLimit(field) || isCursor(field)) &&
        !STATES_CAP.test(tool.description ?? ''),
    ),
  },
  {
    id: 'open-limit',
    severity: 'warning',
    problem: 'A limit declares no maximum.',
    why: 'A model that wants everything asks for a million.',
    fix: 'Add "maximum" to the schema.',
    find: fieldsWhere(
      (field, tool) =>
        isLimit(field) &&
        !field.limited('number', 'maximum', 'exclusiveMaximum') &&
        !/\b(max(imum)?\W{1,4}(of |is )?|up to |at most |\d ?(-|–|to|and) ?)\d/i.test(field.description) &&
        !STATES_CAP.test(tool.description ?? '') &&
        isList(tool),
    ),
  },
  {
    id: 'no-cursor',
    severity: 'advice',
    problem: 'A list has a limit, but no way to ask for the rest.',
    why: 'What lies past the limit is out of reach.',
    fix: 'Return "nextCursor", and take it back as "cursor".',
    find: toolsWhere(({ words, fields }) => words.includes('list') && fields.some(isLimit) && !fields.some(isCursor)),
  },
]
