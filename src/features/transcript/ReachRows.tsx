import { TriangleAlert } from 'lucide-react'
import { TENANT } from '../../evals/golden/questions.ts'
import type { Reach, Reaches } from '../../evals/reach.ts'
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

const reaching = (side: Side) => serversOf(side).filter((server) => !hasNoDatabase(server))

/** What several servers reach may overlap, so a side shows its largest figure. If one is unknown, so is the side's. */
function furthest(side: Side, part: keyof Reach, measured?: Reaches) {
  const figureOf = (server: string) => measured?.servers[server]?.[part]
  const servers = reaching(side).sort((a, b) => (figureOf(b) ?? 0) - (figureOf(a) ?? 0))
  const server = servers.find((each) => figureOf(each) === undefined) ?? servers[0]
  return server ? { server, value: figureOf(server) } : { server: serversOf(side)[0]!, value: measured && 0 }
}

/** A full bar is all that the database holds. Reaching less is not always better, so nobody wins here. */
export function ReachRows({ servers, reach }: Props) {
  const measured = reach.is === 'measured' ? reach : undefined
  return ROWS.map(({ label, part, isLeak }) => (
    <tr key={part} aria-busy={reach.is === 'measuring'}>
      <th scope="row">{label}</th>
      {servers.map((side, at) => {
        const { server, value } = furthest(side, part, measured)
        const whole = measured?.whole[part] ?? 0
        const leaks = isLeak && !!value
        return (
          <td key={at} data-server={server} data-leaks={leaks || undefined} title={serverLabel(server)}>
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
  const unknown =
    reach.is === 'measured' ? [...new Set(servers.flatMap(reaching))].filter((server) => !reach.servers[server]) : []
  return [
    `Reach is measured in Postgres for an editor of the tenant ${TENANT}. ≤ marks the role’s ceiling: the tools may offer less.`,
    ...(servers.some((side) => reaching(side).length > 1)
      ? ['With several servers, each figure is that of the one that reaches most.']
      : []),
    ...unknown.map((server) => `What ${serverLabel(server)} reaches depends on its code.`),
  ].join(' ')
}
