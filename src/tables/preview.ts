import { isNumberStyle, MISSING, readCell, typeOf, widerType, type Style } from './cells.ts'
import { distinctNames, ID_NAME, sqlName } from './names.ts'
import type { Source } from './source.ts'

export interface ColumnPreview {
  name: string
  /** Its place in the file's rows. */
  index: number
  examples: string[]
  /** The type, unless the column is read in a style. */
  type: string
  /** The type is a dump's own, so it holds until the user changes it. */
  isDeclared: boolean
  /** Each style that fits all the cells, with the type that it gives. */
  readings: { style: Style; type: string }[]
  /** The first cell that two of those styles read differently. */
  ambiguous?: { cell: string; place: string }
  /** Absent if no style fits, or if the user has to choose. */
  style?: Style
}

export interface TablePreview extends Pick<Source, 'file' | 'notes'> {
  name: string
  rows: number
  columns: ColumnPreview[]
}

const MOST_COLUMNS = 1_600
const EXAMPLES = 3

/** Narrows down what a column can be, a cell at a time. */
class Guess {
  examples: string[] = []
  readings = (['point', 'comma', 'dmy', 'mdy'] as const).map((style) => ({ style: style as Style, type: '' }))
  ambiguous: ColumnPreview['ambiguous']
  isBoolean = true
  hasValues = false

  /** Spaces, points and commas in an id are part of it, so they must not be read as a number's. */
  constructor(readonly isId: boolean) {}

  show(cell: string) {
    if (this.examples.length < EXAMPLES) this.examples.push(cell.slice(0, 60))
  }

  narrow(cell: string, place: () => string) {
    if ((this.readings.length === 0 && !this.isBoolean) || MISSING.test(cell)) return
    this.hasValues = true
    this.isBoolean &&= /^(true|false)$/i.test(cell)
    let first: string | undefined
    this.readings = this.readings.filter((reading) => {
      const value = readCell(cell, reading.style)
      if (value === undefined || (this.isId && value !== cell && isNumberStyle(reading.style))) return false
      if ((first ??= value) !== value) this.ambiguous ??= { cell, place: place() }
      const type = typeOf(value, reading.style)
      reading.type = widerType(reading.type || type, type)
      return reading.type !== 'text'
    })
  }
}

/** Reads every row, to find each column's type. Throws if a row is broken. */
export function previewTable(source: Source): TablePreview {
  const { file, headers, notes, declared } = source
  if (headers.length > MOST_COLUMNS)
    throw new Error(`${file} has more than Postgres’s limit of ${MOST_COLUMNS} columns.`)
  const names = distinctNames(headers.map((header, index) => sqlName(header, `column_${index + 1}`)))
  const guesses = names.map((name) => new Guess(ID_NAME.test(name)))
  let rows = 0
  source.eachRow((cells, place) => {
    rows++
    cells.forEach((cell, index) => {
      if (cell === null) return
      guesses[index]!.show(cell)
      if (!declared || declared.columns[index]!.type === 'text') guesses[index]!.narrow(cell, place)
    })
  })

  // A column that fits only one style shows how the file was written.
  const proven = new Set(
    guesses.flatMap(({ readings, isId }) => (readings.length === 1 && !isId ? [readings[0]!.style] : [])),
  )

  function styleOf({ readings, ambiguous }: Pick<Guess, 'readings' | 'ambiguous'>) {
    const styles = readings.map(({ style }) => style)
    if (!ambiguous) return styles[0]
    const known = styles.filter((style) => proven.has(style))
    if (known.length > 0) return known.length === 1 ? known[0] : undefined
    return isNumberStyle(styles[0]!) && source.likelyPoint && ambiguous.cell.includes('.') ? 'point' : undefined
  }

  const columns = guesses.map(({ examples, hasValues, isBoolean, ...guess }, index): ColumnPreview => {
    const readings = hasValues ? guess.readings : []
    const ambiguous = readings.length > 1 ? guess.ambiguous : undefined
    const type = declared?.columns[index]?.type ?? (hasValues && isBoolean ? 'boolean' : 'text')
    return {
      name: names[index]!,
      index,
      examples,
      type,
      isDeclared: Boolean(declared),
      readings,
      ambiguous,
      style: styleOf({ readings, ambiguous }),
    }
  })
  return {
    file,
    name: sqlName(source.name, 'data'),
    notes,
    rows,
    // Spreadsheets often save columns that have neither a header nor a value.
    columns: columns.filter(({ index, examples }) => headers[index] || examples.length > 0),
  }
}
