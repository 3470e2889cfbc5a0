import type { ReactNode } from 'react'
import './matrix.css'
import { serverLabel } from '../../servers/registry.ts'

interface Props {
  label: string
  /** The heading of the first column. */
  heading: string
  servers: readonly string[]
  labelOf?: (server: string) => string
  rows: { id: string; group: string; title: ReactNode }[]
  total: (server: string) => ReactNode
  /** Returns nothing for a cell that has not been run. */
  cell: (id: string, server: string) => ReactNode
}

export function Matrix({ label, heading, servers, labelOf = serverLabel, rows, total, cell }: Props) {
  const groups = [...new Set(rows.map(({ group }) => group))]
  return (
    <table className="evals-matrix" aria-label={label}>
      <thead>
        <tr>
          <th scope="col">{heading}</th>
          {servers.map((server) => (
            <th key={server} scope="col" data-server={server}>
              {labelOf(server)} {total(server)}
            </th>
          ))}
        </tr>
      </thead>
      {groups.map((group) => (
        <tbody key={group}>
          <tr>
            <th scope="rowgroup" colSpan={servers.length + 1}>
              {group}
            </th>
          </tr>
          {rows
            .filter((row) => row.group === group)
            .map(({ id, title }) => (
              <tr key={id}>
                <th scope="row">{title}</th>
                {servers.map((server) => (
                  <td key={server}>{cell(id, server) ?? <span className="evals-pending">Not run</span>}</td>
                ))}
              </tr>
            ))}
        </tbody>
      ))}
    </table>
  )
}
