import { TriangleAlert } from 'lucide-react'
import { TENANT } from '../../evals/golden/questions.ts'
import type { Reach } from '../../evals/reach.ts'
import { serverInfo, serverLabel } from '../../servers/registry.ts'
import { Bar } from '../../ui/Bar.tsx'
import { serversOf, type Side } from './side.ts'
import type { ReachState } from './use-reach.ts'

interface Props {
  servers: readonly Side[]
  reach: ReachState
}

const ROWS: { label: string; part: keyof Reach; isLeak?: true }[] = [
  { label: 'Tables to read', part: 'tables' },
  { label: 'Rows to read', part: 'rows' },
  { label: 'Other tenants’ rows', part: 'foreignRows', isLeak: true },
  { label: 'Tables to write', part: 'writableTables' },
]

const hasNoDatabase = (server: string) => serverInfo(server).kind === 'built-in' && !serverInfo(server).usesPostgres

/** The servers of a side that may reach the database. Their figures may overlap, so they are never added up. */
const reaching = (side: Side) => serversOf(side).filter((server) => !hasNoDatabase(server))

/** A full bar is all that the database holds. Reaching less is not always better, so nobody wins here. */
export function ReachRows({ servers, reach }: Props) {
  return ROWS.map((row) => (
    <tr key={row.part} aria-busy={reach.is === 'measuring'}>
      <th scope="row">{row.label}</th>
      {servers.map(reaching).map((side, at) => (
        <td key={at}>
          {side.length === 0 && <small>No database</small>}
          {side.map((server) => (
            <Figure key={server} server={server} named={side.length > 1} reach={reach} {...row} />
          ))}
        </td>
      ))}
    </tr>
  ))
}

type FigureProps = { server: string; named: boolean; reach: ReachState } & (typeof ROWS)[number]

function Figure({ server, named, reach, part, isLeak }: FigureProps) {
  const measured = reach.is === 'measured' ? reach : undefined
  const value = measured?.servers[server]?.[part]
  const whole = measured?.whole[part] ?? 0
  const leaks = isLeak && !!value
  return (
    <div data-server={server} data-leaks={leaks || undefined}>
      {named && <small>{serverLabel(server)} </small>}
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
    </div>
  )
}

/** Says how the reach was measured, or why it was not. */
export function ReachNote({ servers, reach }: Props) {
  if (reach.is === 'failed') return `The reach could not be measured. ${reach.message}`
  const unknown =
    reach.is === 'measured' ? [...new Set(servers.flatMap(reaching))].filter((server) => !reach.servers[server]) : []
  return [
    `Reach is measured in Postgres for an editor of the tenant ${TENANT}. ≤ marks the role’s ceiling: the tools may offer less.`,
    ...unknown.map((server) => `What ${serverLabel(server)} reaches depends on its code.`),
  ].join(' ')
}
