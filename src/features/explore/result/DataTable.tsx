import type { ReactNode } from 'react'
import { useShowMore } from '../../../ui/Truncated.tsx'

export interface Column {
  name: string
  type?: string
}

/** About as many cells as can be drawn within one frame. */
const CELLS = 300
const NUMERIC = /^(int\d?|integer|smallint|bigint|numeric|float\d|real|double precision)\b/

export function DataTable(props: { columns: Column[]; rows: unknown[][]; cell: (value: unknown) => ReactNode }) {
  const [width, moreColumns] = useShowMore(props.columns.length, 30, 'columns')
  const columns = props.columns.slice(0, width)
  const [height, moreRows] = useShowMore(props.rows.length, Math.min(50, Math.ceil(CELLS / columns.length)), 'rows')
  const classes = columns.map(({ type }, index) =>
    (type ? NUMERIC.test(type) : typeof props.rows[0]?.[index] === 'number') ? 'number' : undefined,
  )
  return (
    <div>
      <div className="data-table" tabIndex={0}>
        <table>
          <thead>
            <tr>
              {columns.map(({ name, type }, index) => (
                <th key={index} scope="col" className={classes[index]}>
                  {name.slice(0, 100)} {type && <small>{type.slice(0, 100)}</small>}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {props.rows.slice(0, height).map((row, position) => (
              <tr key={position}>
                {classes.map((className, index) => (
                  <td key={index} className={isProse(row[index]) ? 'long-text' : className}>
                    {props.cell(row[index])}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {moreRows}
      {moreColumns}
    </div>
  )
}

const isProse = (value: unknown) => typeof value === 'string' && value.length > 40
