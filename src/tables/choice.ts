import type { Style } from './cells.ts'
import type { ColumnPreview } from './preview.ts'

/** What the user has decided about a column. */
export interface Choice {
  type?: string
  style?: Style
}

/** The column's type and style after the user's choice. `undecided` is set while an ambiguous cell needs an answer. */
export function settle(column: ColumnPreview, choice: Choice = {}) {
  const style = choice.style ?? column.style
  const reading = column.readings.find((each) => each.style === style) ?? column.readings[0]
  const type = choice.type ?? (reading && !column.isDeclared ? reading.type : column.type)
  return { type, style, undecided: !style && type !== 'text' ? column.ambiguous : undefined }
}
