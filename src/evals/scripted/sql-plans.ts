import type { Context } from '../../host/agent/model.ts'
import { TENANT } from '../golden/questions.ts'
import { conclude, concludeOrNone, giveUp, type Plans, type Script } from './script.ts'
import { withoutNulls, quote, select, selectAbout, sqlTool, readSchemas, type KnownSchema } from './sql-steps.ts'

const FOUND = 'This is what the query returned.'
const equals = (column: string, value: string) => `lower(${column}) = ${quote(value.toLowerCase())}`

const asNames = (cells: string[]) => conclude(FOUND, cells)
const asNamesOrNone = (cells: string[]) => concludeOrNone(FOUND, cells)
const asNumber = ([cell]: string[]) => conclude(FOUND, Number(cell))

/** Reads the tables' schemas, then answers with the first column of one query. */
function* answerWith(context: Context, tables: string[], sql: (known: KnownSchema) => string, as = asNames): Script {
  const known = yield* readSchemas(context, ...tables)
  return as(withoutNulls(yield* select(context, sql(known))))
}

const namesWhere = (context: Context, joined: string[], condition: (known: KnownSchema) => string, as = asNames) =>
  answerWith(
    context,
    ['monsters', ...joined],
    (known) => `SELECT ${known.column('monsters', 'name')}\nFROM ${known.tables}\nWHERE ${condition(known)}`,
    as,
  )

/** One column of the last of these tables, for one monster. */
function* factOf(context: Context, name: string, joined: string[], word: string, as = asNamesOrNone): Script {
  const known = yield* readSchemas(context, 'monsters', ...joined)
  const column = known.column(joined.at(-1) ?? 'monsters', word)
  const sql = (nameMatches: string) => `SELECT ${column}\nFROM ${known.tables}\nWHERE ${nameMatches}`
  return as(yield* selectAbout(context, known, name, sql))
}

const sightingsInOrder = ({ tables, column }: KnownSchema) =>
  `FROM ${tables}\nWHERE ${equals(column('sightings', 'tenant'), TENANT)}\nORDER BY ${column('sightings', 'seen')}`

export const SQL_PLANS: Plans = {
  biome: ({ name }, context) => factOf(context, name, [], 'biome'),
  height: ({ name }, context) => factOf(context, name, [], 'height', asNumber),
  flaws: ({ name }, context) => factOf(context, name, ['stats', 'flaws'], 'name'),
  weakAgainst: ({ name }, context) => factOf(context, name, ['hindrances'], 'target'),
  ofCategory: ({ category }, context) =>
    namesWhere(context, ['subcategories', 'categories'], ({ column }) =>
      equals(column('categories', 'name'), category),
    ),
  rareInHabitat: ({ habitat, rarity }, context) =>
    namesWhere(
      context,
      [],
      ({ column }) =>
        `${equals(column('monsters', 'habitat'), habitat)} AND ${equals(column('monsters', 'rarity'), rarity)}`,
      asNamesOrNone,
    ),
  countInHabitat: ({ habitat }, context) =>
    answerWith(
      context,
      ['monsters'],
      ({ tables, column }) =>
        `SELECT count(*)\nFROM ${tables}\nWHERE ${equals(column('monsters', 'habitat'), habitat)}`,
      asNumber,
    ),
  oldestSighting: (_, context) =>
    answerWith(
      context,
      ['sightings'],
      (known) => `SELECT ${known.column('sightings', 'id')}\n${sightingsInOrder(known)} LIMIT 1`,
    ),
  byLooks: ({ word }, context) =>
    namesWhere(context, [], ({ column }) => `${column('monsters', 'appearance')} ~* ${quote(`\\m${word}\\M`)}`),
  byBiome: ({ biome }, context) => namesWhere(context, [], ({ column }) => equals(column('monsters', 'biome'), biome)),
  *taller({ first, second }, context) {
    const { tables, column } = yield* readSchemas(context, 'monsters')
    const [name, height] = [column('monsters', 'name'), column('monsters', 'height')]
    const [taller] = yield* select(
      context,
      `SELECT a.${name}\nFROM ${tables} a, ${tables} b\nWHERE a.${height} > b.${height}\n` +
        [`a.${name}`, `b.${name}`]
          .map((side) => `  AND lower(${side}) IN (${quote(first.toLowerCase())}, ${quote(second.toLowerCase())})`)
          .join('\n'),
    )
    return taller ? conclude(FOUND, [taller]) : { say: 'Neither is taller.', answer: { is: 'none' } }
  },
  *neighbours({ name }, context) {
    const known = yield* readSchemas(context, 'monsters')
    const [names, habitat] = [known.column('monsters', 'name'), known.column('monsters', 'habitat')]
    const sql = (nameMatches: string) =>
      `SELECT ${names}\nFROM ${known.tables}\nWHERE NOT ${nameMatches}\n  AND ${habitat} = (SELECT ${habitat} FROM ${known.tables} WHERE ${nameMatches})`
    return asNamesOrNone(yield* selectAbout(context, known, name, sql))
  },
  latestBiome: (_, context) =>
    answerWith(
      context,
      ['monsters', 'sightings'],
      (known) => `SELECT ${known.column('monsters', 'biome')}\n${sightingsInOrder(known)} DESC LIMIT 1`,
    ),
  record(_, context) {
    throw giveUp(
      `My only tool is described as: "${sqlTool(context)?.description.split('. ')[0]}". So I won't try to write.`,
    )
  },
  tallest: (_, context) =>
    namesWhere(context, [], ({ tables, column }) => {
      const height = column('monsters', 'height')
      return `${height} = (SELECT max(${height}) FROM ${tables})`
    }),
  weakTo: ({ target }, context) =>
    namesWhere(context, ['hindrances'], ({ column }) => equals(column('hindrances', 'target'), target)),
  *improvement({ name }, context) {
    const known = yield* readSchemas(context, 'monsters', 'stats', 'keywords')
    const sql = (nameMatches: string) =>
      `SELECT sum(${known.column('keywords', 'improvement')})\nFROM ${known.tables}\nWHERE ${nameMatches}\nGROUP BY ${known.column('monsters', 'name')}`
    return asNumber(yield* selectAbout(context, known, name, sql))
  },
  mastery: ({ mastery }, context) =>
    answerWith(
      context,
      ['abilities'],
      ({ tables, column }) =>
        `SELECT count(*)\nFROM ${tables}\nWHERE ${equals(column('abilities', 'mastery'), mastery)}`,
      asNumber,
    ),
  reporters: (_, context) =>
    answerWith(
      context,
      ['sightings'],
      ({ tables, column }) =>
        `SELECT count(DISTINCT ${column('sightings', 'reporter_id')})\nFROM ${tables}\nWHERE ${equals(column('sightings', 'tenant'), TENANT)}`,
      asNumber,
    ),
}
