import { z } from 'zod'
import type { Catalog } from '../../dataset/catalog.ts'

const wordsOf = (label: string) => label.toUpperCase().match(/[\p{L}\p{N}]+/gu) ?? []
const constant = (label: string) => wordsOf(label).join('_')

/** From the commonest, so that the enum itself tells a model what "rare or rarer" means. Other labels go last. */
const SCALE = ['COMMON', 'UNCOMMON', 'RARE', 'VERY_RARE', 'EXTREMELY_RARE']
const placeOf = (rarity: string) => [...SCALE, constant(rarity)].indexOf(constant(rarity))

export type Vocabulary = ReturnType<typeof vocabulary>

/** An enum made from the data's own labels, so that every value matches something. */
function vocabulary(labels: string[], toCode: (label: string) => string) {
  const codes = labels.map(toCode)
  const codeOf = (label: string) =>
    codes[labels.findIndex((known) => constant(known) === constant(label))] ?? constant(label)
  const output = z.enum(codes, { error: `must be one of ${codes.join(', ')}` })
  return {
    codes,
    codeOf,
    labelOf: (code: string) => labels[codes.indexOf(code)] ?? code,
    output,
    /** Takes "very rare" for VERY_RARE. */
    input: z.preprocess((value) => (typeof value === 'string' ? codeOf(value) : value), output),
  }
}

export type Bestiary = ReturnType<typeof createBestiary>

/** What the tools know of the data without asking Postgres. */
export function createBestiary({ about, categories, habitats, rarities, monsters }: Catalog) {
  const [first, second = first] = monsters
  if (!first || !second) throw new Error('The bestiary holds no monster.')

  const firstWord = (label: string) => wordsOf(label)[0] ?? label
  const distinct = new Set(categories.map(firstWord)).size === categories.length
  return {
    source: about.title,
    url: about.url,
    types: vocabulary(categories, distinct ? firstWord : constant),
    habitats: vocabulary(habitats, constant),
    rarities: vocabulary(
      rarities.toSorted((a, b) => placeOf(a) - placeOf(b)),
      constant,
    ),
    /** For examples. */
    first,
    second,
  }
}
