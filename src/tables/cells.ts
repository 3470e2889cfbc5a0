// Reads cells as people write them. Each reader gives the text that Postgres expects, or undefined if the cell does not
// fit. Numbers stay text throughout, so no digit is lost.

/** The two ways to write a number, and the two ways to order a date. */
export const STYLES = {
  point: 'Decimal point',
  comma: 'Decimal comma',
  dmy: 'Day first',
  mdy: 'Month first',
}
export type Style = keyof typeof STYLES

export const NUMBER_TYPES = ['integer', 'bigint', 'numeric']
export const DATE_TYPES = ['date', 'timestamp', 'timestamptz']
export const TYPES = ['text', ...NUMBER_TYPES, 'boolean', ...DATE_TYPES]

/** What stands for no value, in a column that is not text. */
export const MISSING = /^(null|\\N|#?n\/a|na)$/i

const PLAIN_INTEGER = /^(?:0|-?[1-9]\d*)$/
const IP_ADDRESS = /^\d{1,3}(\.[0-2]\d\d){3}$/
/** A leading zero or plus sign marks a code or a phone number, so neither fits. */
const numberPattern = (mark: string, groups: string) =>
  new RegExp(
    `^[-−]?(?:(?:0|[1-9]\\d*|[1-9]\\d{0,2}(?:[${groups}]\\d{3})+)(?:[${mark}]\\d{1,999})?|[${mark}]\\d{1,999}|\\d[${mark}]\\d+[eE][-+]?\\d{1,3}|[1-9][eE][-+]\\d{2,3})$`,
  )
const NUMBERS = {
  point: { pattern: numberPattern('.', ",'’\u00a0\u202f "), groups: /[,'’\s]/g },
  comma: { pattern: numberPattern(',', ".'’\u00a0\u202f "), groups: /[.'’\s]/g },
}

function readNumber(cell: string, style: keyof typeof NUMBERS) {
  if (PLAIN_INTEGER.test(cell)) return cell
  if (IP_ADDRESS.test(cell)) return undefined
  const { pattern, groups } = NUMBERS[style]
  return pattern.test(cell) ? cell.replace(groups, '').replace(',', '.').replace('−', '-') : undefined
}

function numberType(number: string) {
  if (/[.e]/i.test(number)) return 'numeric'
  if (number.length < 10 || Math.abs(Number(number)) < 2 ** 31) return 'integer'
  // A whole number past bigint is an id.
  return number.length < 21 && BigInt.asIntN(64, BigInt(number)) === BigInt(number) ? 'bigint' : 'text'
}

const MONTHS = 'january february march april may june july august september october november december'.split(' ')
/** Most dates need no rewriting, and no look at the calendar. */
const PLAIN_DATE = /^[1-9]\d{3}-(0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])$/
const DATE = /^(\d{1,4}|[a-z]{3,9})[-/. ](\d{1,2}|[a-z]{3,9})(?:[-/. ]|, )(\d{1,4})(?:(?:T|,? )(.+))?$/i
const TIME =
  /^(\d\d?):([0-5]\d)(:[0-5]\d(?:\.\d{1,6}0*)?)?(?:\s?([ap])m)?(?: ?(Z|UTC|[-+](?:0\d|1[0-5])(?::?[0-5]\d)?))?$/i

const isWord = (part: string) => part > '9999'
const monthNumber = (part: string) =>
  isWord(part) ? MONTHS.findIndex((month) => month.startsWith(part.toLowerCase())) + 1 : Number(part)
const twoDigits = (number: number) => String(number).padStart(2, '0')

function readDate(cell: string, order: 'dmy' | 'mdy') {
  if (PLAIN_DATE.test(cell)) return cell
  const [, a, b = '', c = '', time] = DATE.exec(cell) ?? []
  if (!a) return undefined
  const monthFirst = isWord(a) || (order === 'mdy' && !isWord(b))
  const [year, month, day] = /^\d{4}$/.test(a) ? [a, b, c] : monthFirst ? [c, a, b] : [c, b, a]
  const [m, d] = [monthNumber(month), Number(day)]
  const exists = m >= 1 && m <= 12 && d >= 1 && (d <= 28 || d <= new Date(Date.UTC(Number(year), m, 0)).getUTCDate())
  if (year.length !== 4 || year < '1000' || month.length > (isWord(month) ? 9 : 2) || day.length > 2 || !exists)
    return undefined
  const date = `${year}-${twoDigits(m)}-${twoDigits(d)}`
  if (time === undefined) return date
  const clock = readTime(time)
  return clock && `${date} ${clock}`
}

function readTime(time: string) {
  const [, hours, minutes, seconds = ':00', half, zone] = TIME.exec(time) ?? []
  if (!hours || Number(hours) > (half ? 12 : 23)) return undefined
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours)
  return `${twoDigits(hour)}:${minutes}${seconds}${zone ? ` ${zone}` : ''}`
}

const dateType = (date: string) => DATE_TYPES[date.length === 10 ? 0 : date.includes(' ', 11) ? 2 : 1]!

export const isNumberStyle = (style: Style) => style === 'point' || style === 'comma'

export const readCell = (cell: string, style: Style) =>
  isNumberStyle(style) ? readNumber(cell, style) : readDate(cell, style)

/** The narrowest type for what `readCell` gave. */
export const typeOf = (value: string, style: Style) => (isNumberStyle(style) ? numberType(value) : dateType(value))

/** The narrowest type that holds both without loss. Times with a zone and times without one don't mix. */
export function widerType(a: string, b: string) {
  if (a === b) return a
  if ([a, b].some((type) => type === 'text' || type === 'timestamptz')) return 'text'
  return TYPES.indexOf(a) > TYPES.indexOf(b) ? a : b
}

export const isValue = (cell: string) =>
  (['point', 'comma', 'dmy', 'mdy'] as const).some((style) => readCell(cell, style))

export function readBoolean(cell: string) {
  if (/^(true|t|yes|y|1)$/i.test(cell)) return 'true'
  return /^(false|f|no|n|0)$/i.test(cell) ? 'false' : undefined
}
