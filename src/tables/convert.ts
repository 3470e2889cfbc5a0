import type { UserTable } from '../db/user-tables.ts'
import {
  DATE_TYPES,
  isNumberStyle,
  MISSING,
  NUMBER_TYPES,
  readBoolean,
  readCell,
  typeOf,
  widerType,
  type Style,
} from './cells.ts'
import { settle, type Choice } from './choice.ts'
import { fileError, quoted } from './file-error.ts'
import { ID_NAME, sqlName } from './names.ts'
import type { ColumnPreview, TablePreview } from './preview.ts'
import type { Source } from './source.ts'

/** A text column's values are listed if they are this few and this short. */
const ENUM = { values: 15, length: 40 }
const KEY = { types: ['integer', 'bigint', 'text'], length: 200 }
const LINES_PER_PART = 10_000

/** Gives the cell as Postgres expects it, null for no value, or undefined if it does not fit the type. */
type Reader = (cell: string) => string | null | undefined

function readerFor(type: string, chosen: Style | undefined, likelyPoint: boolean): Reader {
  if (type === 'boolean') return (cell) => readBoolean(cell) ?? (MISSING.test(cell) ? null : undefined)
  const isNumber = NUMBER_TYPES.includes(type)
  if (!isNumber && !DATE_TYPES.includes(type)) return (cell) => cell
  const usual = isNumber ? (likelyPoint ? 'point' : 'comma') : 'dmy'
  const style = chosen && isNumberStyle(chosen) === isNumber ? chosen : usual
  return (cell) => {
    const value = readCell(cell, style)
    if (value === undefined) return MISSING.test(cell) ? null : undefined
    const own = typeOf(value, style)
    return widerType(own, type) === type || (type === 'numeric' && own === 'text') ? value : undefined
  }
}

/** Converts one column's cells, and notes what they have in common. */
class Column {
  readonly type: string
  readonly #read: Reader
  hasNull = false
  /** Its values, until there are too many. */
  few?: Set<string>
  /** Its values, for as long as it could be the key. */
  unique?: Set<string>

  constructor(
    private readonly source: Source,
    readonly preview: ColumnPreview,
    choice?: Choice,
  ) {
    const { type, style } = settle(preview, choice)
    const { declared } = source
    this.type = type
    this.#read = declared && type === preview.type ? (cell) => cell : readerFor(type, style, source.likelyPoint)
    if (/^(text|character varying[^[]*)$/.test(type)) this.few = new Set()
    const mayBeKey = KEY.types.includes(type) && (preview.index === 0 || ID_NAME.test(preview.name))
    if (mayBeKey && !declared?.key.length) this.unique = new Set()
  }

  convert(cell: string | null, place: () => string) {
    const value = cell === null ? null : this.#read(cell)
    if (value === undefined) {
      const why = /^0\d+$/.test(cell!) ? 'would lose its leading zero as' : 'does not fit the type'
      throw fileError(this.source.file, place(), `${quoted(cell!)} in ${this.preview.name} ${why} ${this.type}.`)
    }
    if (value === null) {
      this.hasNull = true
      this.unique = undefined
      return ''
    }
    if (this.few && (this.few.add(value).size > ENUM.values || value.length > ENUM.length)) this.few = undefined
    if (this.unique && (this.unique.size === this.unique.add(value).size || value.length > KEY.length))
      this.unique = undefined
    // Without quotes, COPY takes an empty cell for null, and \. for the end.
    return /[",\r\n\\]|^$/.test(value) ? `"${value.replaceAll('"', '""')}"` : value
  }
}

/** Makes the table, with one choice for each column of the preview. Throws at the first cell that does not fit. */
export function convertTable(source: Source, preview: TablePreview, choices: (Choice | undefined)[] = []): UserTable {
  const { file, declared } = source
  const columns = preview.columns.map((column, at) => new Column(source, column, choices[at]))
  const parts: Blob[] = []
  const lines = [preview.columns.map(({ name }) => name).join()]
  const flush = () => parts.push(new Blob([`${lines.splice(0).join('\n')}\n`]))
  source.eachRow((cells, place) => {
    if (lines.length === LINES_PER_PART) flush()
    lines.push(columns.map((column) => column.convert(cells[column.preview.index] ?? null, place)).join())
  })
  flush()

  const candidates = columns.filter(({ unique }) => unique).map(({ preview }) => preview.name)
  const found = candidates.find((name) => name === 'id') ?? candidates[0]
  const declaredKey = declared?.key.map((header) => preview.columns[source.headers.indexOf(header)]!.name) ?? []
  return {
    schema: 'public',
    name: preview.name,
    file,
    comment: declared?.comment ?? null,
    rows: preview.rows,
    key: found ? [found] : declaredKey,
    columns: columns.map(({ preview: { name, index }, type, hasNull, few }) => {
      const { nullable = false, references } = declared?.columns[index] ?? {}
      return {
        name,
        type,
        nullable: nullable || hasNull,
        references: references?.replace(/[^.]+/g, (part) => sqlName(part, '_')) ?? null,
        ...(few?.size && { values: [...few].sort() }),
      }
    }),
    csv: new Blob(parts),
  }
}
