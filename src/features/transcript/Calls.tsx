import { ArrowLeftRight, CornerDownRight } from 'lucide-react'
import { memo, useState } from 'react'
import type { ToolCall } from '../../host/agent/model.ts'
import type { Step } from '../../host/agent/transcript.ts'
import { isRecord } from '../../host/json.ts'
import { serverLabel } from '../../servers/registry.ts'
import { formatBytes, formatCount } from '../../ui/format.ts'
import { LABELS } from '../../ui/labels.ts'

export type CallStep = Extract<Step, { is: 'call' }>

const SHOWN_AT_FIRST = 2
const PREVIEW_LENGTH = 160

interface Props {
  calls: ToolCall[]
  outcomes: CallStep[]
  unfolded?: boolean
  namesServers?: boolean
  onFrames: (exchange: number) => void
}

/** What the model asked for in one turn, and what the host did about each. A long list is folded. */
export function Calls({ calls, outcomes, unfolded, namesServers, onFrames }: Props) {
  const [all, setAll] = useState(unfolded ?? false)
  const foldable = calls.length > SHOWN_AT_FIRST + 1
  const failed = outcomes.filter(({ isError }) => isError).length
  const made = outcomes.filter(({ sent }) => sent).length
  return (
    <>
      {(foldable && !all ? calls.slice(0, SHOWN_AT_FIRST) : calls).map((call, at) => (
        <div key={at} className="wish" data-server={namesServers ? outcomes[at]?.sent?.server : undefined}>
          {namesServers && outcomes[at]?.sent && (
            <span className="sent-to">to {serverLabel(outcomes[at].sent.server)}</span>
          )}
          <CallText call={call} />
          {outcomes[at] ? (
            <Outcome step={outcomes[at]} unfolded={unfolded} onFrames={onFrames} />
          ) : (
            <p className="outcome muted">Waiting for the host</p>
          )}
        </div>
      ))}
      {foldable && (
        <div className="row">
          <button className="button chip" aria-expanded={all} onClick={() => setAll(!all)}>
            {all ? 'Show fewer calls' : `Show all ${calls.length} calls`}
          </button>
          <span>
            Host made {made} of {calls.length}
            {failed > 0 && `, ${formatCount(failed, 'error')}`}
          </span>
        </div>
      )}
    </>
  )
}

/** A lone argument, such as SQL, reads better without JSON's quotes and escapes. */
function argsText(args: unknown) {
  const [only, another] = isRecord(args) ? Object.entries(args) : []
  return only && !another && typeof only[1] === 'string' ? `${only[0]}: ${only[1]}` : JSON.stringify(args)
}

export const CallText = memo(function CallText({ call }: { call: Pick<ToolCall, 'name' | 'realName' | 'args'> }) {
  return (
    <code className="call-text">
      <strong title={call.realName && `The model knows it as ${call.name}`}>{call.realName ?? call.name}</strong>{' '}
      {argsText(call.args)}
    </code>
  )
})

function Outcome({ step, unfolded, onFrames }: { step: CallStep } & Pick<Props, 'unfolded' | 'onFrames'>) {
  const { sent, text, isError } = step
  const [open, setOpen] = useState(unfolded ?? false)
  const exchange = sent?.exchanges[0]
  const did = isError ? `${LABELS.hostCalls} an error:` : `${LABELS.hostCalls}:`
  return (
    <div className="outcome" data-tone={isError ? 'danger' : undefined}>
      <details open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary title="Show the result as the model gets it">
          <CornerDownRight />
          <strong>{sent ? did : 'Host makes no call:'}</strong>
          <span className="preview">{text.slice(0, PREVIEW_LENGTH)}</span>
        </summary>
        {open && <pre tabIndex={0}>{text}</pre>}
      </details>
      {sent && exchange !== undefined && (
        <button className="button chip" title="Show in Traffic" onClick={() => onFrames(exchange)}>
          <ArrowLeftRight />
          Frames · {formatBytes(sent.bytes)}
        </button>
      )}
    </div>
  )
}
