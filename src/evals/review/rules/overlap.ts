import { isArgument, type ReviewedTool, type Rule } from '../rule.ts'
import { anyOf, wordsOf } from '../words.ts'

const SYNONYMS = Object.entries({
  get: anyOf('get fetch retrieve read load lookup look show view return obtain give'),
  search: anyOf('search find query'),
  create: anyOf('create add insert make'),
  update: anyOf('update edit modify change'),
  delete: anyOf('delete remove erase destroy'),
})
const isFiller = anyOf(
  'a an the of for by its it their this that up with given using one single specific record tool v2 v3',
)

const termsOf = (words: string[]) =>
  new Set(words.filter((word) => !isFiller(word)).map((word) => SYNONYMS.find(([, has]) => has(word))?.[0] ?? word))
const keyOf = (terms: Iterable<string>) => [...terms].sort().join(' ')

/** Descriptions say "find", "list" and "get" for the same thing, and pad it in different ways. */
const isPadding = anyOf('get search list all detail info information who which has have in now')

/** Two tools that share any one of these keys do the same job. */
function keysOf({ words, description = '', fields }: ReviewedTool) {
  const required = fields.filter((field) => field.required && isArgument(field))
  // `id` and `customerId` are the same argument.
  const takes = keyOf(required.map(({ name }) => wordsOf(name).at(-1) ?? ''))
  const name = termsOf(words)
  const said = [...termsOf(wordsOf(description))].filter((word) => !isPadding(word))
  const all = keyOf(fields.map(({ path }) => wordsOf(path).at(-1) ?? ''))
  return [
    ...(name.size > 1 ? [`name: ${keyOf(name)} / ${takes}`] : []),
    ...(said.length > 0 ? [`description: ${keyOf(said)} / ${all}`] : []),
  ]
}

/** The tool that a description gives as its replacement or its twin. */
function pointedAt({ name, description = '' }: ReviewedTool, names: Set<string>) {
  const rest =
    /\b(?:deprecated|alias (?:of|for)|(?:same as|identical to)(?! \S+,? (?:but|except|with)))\b(.{0,120})/is.exec(
      description,
    )?.[1]
  return rest?.match(/[\w-]+/g)?.find((word) => word !== name && names.has(word) && wordsOf(word).length > 1)
}

export const OVERLAP: Rule[] = [
  {
    id: 'same-job',
    severity: 'warning',
    problem: 'Two tools seem to do the same job.',
    why: 'The model has to guess between them, and pays for both definitions on every turn.',
    fix: 'Keep one, or say in each name and description what sets it apart.',
    find(tools) {
      const names = new Set(tools.map(({ name }) => name))
      const firstWith = new Map<string, string>()
      return tools.flatMap((tool) => {
        const keys = keysOf(tool)
        const twin = pointedAt(tool, names) ?? keys.map((key) => firstWith.get(key)).find(Boolean)
        for (const key of keys) firstWith.set(key, twin ?? tool.name)
        return twin && twin !== tool.name ? [{ subject: tool.name, detail: `It overlaps with ${twin}.` }] : []
      })
    },
  },
]
