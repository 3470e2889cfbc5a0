import { LIMITS, type Table } from './database.ts'

type Row = Table['rows'][number]

const encoder = new TextEncoder()
const jsonBytes = (value: unknown) => encoder.encode(JSON.stringify(value)).length

/** Keeps the rows of one result until they reach LIMITS, measured as the JSON that they will become. */
export class Cut {
  readonly rows: Row[] = []
  truncated = false
  #room: number

  constructor(readonly fields: { name: string; dataTypeID: number }[] = []) {
    const longestType = 'timestamp without time zone'
    const columns = fields.map(({ name }) => ({ name, type: longestType }))
    this.#room = LIMITS.resultBytes - jsonBytes({ columns, rows: [], truncated: false })
  }

  add(whole: Row) {
    if (this.truncated) return
    const row = clipCells(whole, LIMITS.resultBytes)
    this.#room -= jsonBytes(row) + 1
    this.truncated = this.#room < 0 || this.rows.length === LIMITS.rows
    if (!this.truncated) this.rows.push(row)
    // The start of a giant first row says more than no row at all.
    else if (this.rows.length === 0) this.rows.push(shrink(row, this.#room + jsonBytes(row)))
  }
}

function shrink(row: Row, room: number): Row {
  for (let length = room; length >= 1; length = Math.floor(length * 0.8)) {
    const clipped = clipCells(row, length)
    if (jsonBytes(clipped) <= room) return clipped
  }
  return clipCells(row, 0)
}

const clipCells = (row: Row, length: number) => row.map((cell) => cell && clip(cell, length))

export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/[\ud800-\udbff]$/, '')}…` : text
}
