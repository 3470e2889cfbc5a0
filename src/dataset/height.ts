const METRES_PER_UNIT: [unit: string, metres: number][] = [
  ['mm|millimet(?:er|re)s?', 0.001],
  ['cm|centimet(?:er|re)s?', 0.01],
  ['m|met(?:er|re)s?', 1],
  ['km|kilomet(?:er|re)s?', 1000],
  ['inch(?:es)?|in(?! [a-z])|["″”]', 0.0254],
  ["ft|feet|foot|['′’]", 0.3048],
]

const NUMBER = String.raw`\d*[.,]?\d+`
const UNIT = `(?:${METRES_PER_UNIT.map(([unit]) => unit).join('|')})(?![a-z])`
const LENGTH = new RegExp(`(?:(${NUMBER}) ?(${UNIT})? ?(?:[-‐‑–—−]|to|and) ?)?(${NUMBER}) ?(${UNIT})`)
const FEET_AND_INCHES = /(?<![\d.,])(\d+) ?(?:ft\.?|feet|foot|['′’]),? ?(\d+(?:\.\d+)?) ?(?:inch(?:es)?|in\b|["″”])/g

/** Metres, or the midpoint of a range. Null for a height such as "Variable". Fails if the text is ambiguous. */
export function parseHeight(written: string, fail: (problem: string) => never): number | null {
  const refuse = (why: string) => fail(`"${written}" ${why}. Write it like "1.8 meters" or "1.5-2 meters".`)
  const text = written
    .toLowerCase()
    .replace(FEET_AND_INCHES, (_, feet, inches) => `${Number(feet) * 12 + Number(inches)} inches`)

  if (!/\p{N}/u.test(text)) return /\b(?:centi)?met(?:er|re)s?\b|\bfeet\b/.test(text) ? refuse('has no digits') : null
  if (/[1-9]\d*,\d{3}/.test(text)) refuse('has a comma that could mark decimals or thousands')

  const match = LENGTH.exec(text) ?? refuse('has no known unit')
  const [whole, from, fromUnit, to = '', unit = ''] = match
  const before = text.slice(0, match.index)
  // A remark in brackets may hold numbers of its own, as in "2 m (6 ft 7 in)".
  const after = text.slice(match.index + whole.length).replace(/\(.*\)/, '')
  if (/\p{N}/u.test(before + after) || /[-−]$/.test(before)) refuse('is not one length or one range')

  const metres = from ? (toMetres(from, fromUnit ?? unit) + toMetres(to, unit)) / 2 : toMetres(to, unit)
  const rounded = Math.round(metres * 100) / 100
  // The column is numeric(5,2).
  return rounded >= 0.01 && rounded <= 999.99 ? rounded : refuse('is not between 0.01 and 999.99 metres')
}

function toMetres(amount: string, unit: string): number {
  const [, metres = NaN] = METRES_PER_UNIT.find(([names]) => new RegExp(`^(?:${names})$`).test(unit)) ?? []
  return Number(amount.replace(',', '.')) * metres
}
