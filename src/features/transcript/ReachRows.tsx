import { TriangleAlert } from 'lucide-react'
import { TENANT } from '../../evals/golden/questions.ts'
import type { Reach } from '../../evals/reach.ts'
import { serverLabel } from '../../servers/registry.ts'
import { Bar } from '../../ui/Bar.tsx'
import type { ReachState } from './use-reach.ts'

interface Props {
  servers: readonly string[]
  reach: ReachState
}

const ROWS: { label: string; part: keyof Reach; isLeak?: true }[] = [
  { label: 'Tables to read', part: 'tables' },
  { label: 'Rows to read', part: 'rows' },
  { label: 'Other tenants’ rows', part: 'foreignRows', isLeak: true },
  { label: 'Tables to write', part: 'writableTables' },
]

/** A full bar is all that the database holds. Reaching less is not always better, so nobody wins here. */
export function ReachRows({ servers, reach }: Props) {
  const measured = reach.is === 'measured' ? reach : undefined
  return ROWS.map(({ label, part, isLeak }) => (
    <tr key={part} aria-busy={reach.is === 'measuring'}>
      <th scope="row">{label}</th>
      {servers.map((server, at) => {
        const value = measured?.servers[server]?.[part]
        const whole = measured?.whole[part] ?? 0
        const leaks = isLeak && !!value
        return (
          <td key={at} data-server={server} data-leaks={leaks || undefined}>
            <span className="figure">
              {!!value && !leaks && measured?.servers[server]?.isCeiling && <small title="At most">≤</small>}
              {value?.toLocaleString('en')}{' '}
              {value === undefined ? (
                <small>{reach.is === 'measuring' ? '…' : 'Not known'}</small>
              ) : (
                <small>of {whole.toLocaleString('en')}</small>
              )}
              {leaks && <TriangleAlert role="img" aria-label="leaks" />}
            </span>
            <Bar value={value ?? 0} of={whole} />
          </td>
        )
      })}
    </tr>
  ))
}

/** Says how the reach was measured, or why it was not. */
export function ReachNote({ servers, reach }: Props) {
  if (reach.is === 'failed') return `The reach could not be measured. ${reach.message}`
  const unknown = reach.is === 'measured' ? servers.filter((server) => !reach.servers[server]) : []
  return [
    `Reach is measured in Postgres for an editor of the tenant ${TENANT}. ≤ marks the role’s ceiling: the tools may offer less.`,
    ...unknown.map((server) => `What ${serverLabel(server)} reaches depends on its code.`),
  ].join(' ')
}
