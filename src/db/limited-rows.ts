import { LIMITS, type Table } from './database.ts'

type Row = Table['rows'][number]

const MAX_BATCH_ROWS = 16

const encoder = new TextEncoder()
const jsonBytes = (value: unknown) => encoder.encode(JSON.stringify(value)).length

/** Collects the rows of one result until they reach LIMITS. Size is measured as JSON. */
export class LimitedRows {
  readonly rows: Row[] = []
  truncated = false
  #bytesLeft: number

  constructor(readonly fields: { name: string; dataTypeID: number }[] = []) {
    const longestType = 'timestamp without time zone'
    const columns = fields.map(({ name }) => ({ name, type: longestType }))
    this.#bytesLeft = LIMITS.resultBytes - jsonBytes({ columns, rows: [], truncated: false })
  }

  /** How many rows to fetch next. It starts small, since a row can be any size, and ends one row past the limit. */
  get batchSize() {
    const { length } = this.rows
    return Math.min(length + 1, MAX_BATCH_ROWS, LIMITS.rows + 1 - length)
  }

  add(fullRow: Row) {
    if (this.truncated) return
    const row = truncateCells(fullRow, LIMITS.resultBytes)
    this.#bytesLeft -= jsonBytes(row) + 1
    this.truncated = this.#bytesLeft < 0 || this.rows.length === LIMITS.rows
    if (!this.truncated) this.rows.push(row)
    // If even the first row is too large, shorten its cells rather than return no rows.
    else if (this.rows.length === 0) this.rows.push(shrinkToFit(row, this.#bytesLeft + jsonBytes(row)))
  }
}

function shrinkToFit(row: Row, maxBytes: number): Row {
  for (let length = maxBytes; length >= 1; length = Math.floor(length * 0.8)) {
    const shortened = truncateCells(row, length)
    if (jsonBytes(shortened) <= maxBytes) return shortened
  }
  return truncateCells(row, 0)
}

const truncateCells = (row: Row, length: number) => row.map((cell) => cell && truncate(cell, length))

export function truncate(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/[\ud800-\udbff]$/, '')}…` : text
}
