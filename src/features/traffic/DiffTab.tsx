import { useMemo } from 'react'
import { serverLabel } from '../../servers/registry.ts'
import type { Exchange } from '../../host/exchange.ts'
import { formatCount } from '../../ui/format.ts'
import { Hunks } from '../../ui/Hunks.tsx'
import { DIFF_LIMITS, diffFrames } from './diff-frames.ts'

const describe = ({ server, method, subject = '', rpcId }: Exchange) =>
  `${serverLabel(server)}: ${method} ${subject}${rpcId === undefined ? '' : ` (id ${rpcId})`}`.slice(0, 200)

export default function DiffTab({ before, after }: { before: Exchange; after: Exchange }) {
  if (before.id === after.id)
    return (
      <p className="empty">Now pick another exchange, or make another call, to see how it differs from this one.</p>
    )
  return (
    <div className="traffic-scroll stack diff" role="group" aria-label="Diff" tabIndex={0}>
      <p className="small">
        <del>- {describe(before)}</del>
        <ins>+ {describe(after)}</ins>
      </p>
      <FrameDiff title="Request" before={before.request.text} after={after.request.text} />
      <FrameDiff title="Response" before={before.response?.text} after={after.response?.text} />
    </div>
  )
}

function FrameDiff({ title, before = '', after = '' }: { title: string; before?: string; after?: string }) {
  const hunks = useMemo(() => diffFrames(before, after), [before, after])
  return (
    <div>
      <h4 className="small">{title}</h4>
      {hunks?.length === 0 && <p className="muted">No difference.</p>}
      {!hunks && (
        <p className="notice" data-tone="warn">
          These frames differ, but a diff stops at {formatCount(DIFF_LIMITS.characters, 'character')} or{' '}
          {formatCount(DIFF_LIMITS.changedLines, 'changed line')}. Export the traffic to compare them elsewhere.
        </p>
      )}
      {hunks && <Hunks hunks={hunks} />}
    </div>
  )
}
