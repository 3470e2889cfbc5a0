import { useEffect, useRef } from 'react'
import type { Source } from '../../host/agent/exposure.ts'
import type { Warning } from '../../host/agent/transcript.ts'
import { serverLabel } from '../../servers/registry.ts'
import { LABELS } from '../../ui/labels.ts'
import { singleClick } from '../../ui/single-click.ts'
import { Changes, visible } from '../../ui/Changes.tsx'

const WHY: Record<Source['why'], string> = {
  'open-world': 'it may reach the outside world',
  'user-written': 'users wrote it',
  document: 'anyone may have written it',
  'other-server': 'another party’s server',
}

/** JSON on one line, with spaces at which it can wrap. */
const spaced = (value: object) => JSON.stringify(value, null, 1).replace(/\n */g, ' ')

/** What the host has noticed, with all that the user needs in order to decide. */
export function WarningText({ warning }: { warning: Warning }) {
  const server = serverLabel(warning.server)
  if (warning.is === 'changed')
    return (
      <>
        <p>
          <strong>The server “{server}” has changed since you accepted it.</strong> The model has not read this.
        </p>
        <Changes changes={warning.changes} />
      </>
    )
  const { request, sources, exit, writes } = warning
  return (
    <>
      <p>
        <strong>Data may leave.</strong> The model has read untrusted text, from{' '}
        {sources.map((source, at) => (
          <span key={at}>
            {at > 0 && ', '}
            <code>{source.name}</code> on {serverLabel(source.server)} ({WHY[source.why]})
          </span>
        ))}
        .
      </p>
      <p>
        {exit === 'open-world' ? 'This call may reach the outside world' : 'This call follows one to another server'}
        {writes && ', and may write'}. {server} would get:
      </p>
      <pre className="would-send" tabIndex={0}>
        {visible(`${request.name} ${request.args ? spaced(request.args) : ''}`)}
      </pre>
    </>
  )
}

export function WarningPrompt({ warning, decide }: { warning: Warning; decide: (allowed: boolean) => void }) {
  const ref = useRef<HTMLDivElement>(null)
  useEffect(() => {
    ref.current?.scrollIntoView({ block: 'nearest' })
  }, [warning])
  const label = warning.is === 'changed' ? 'Accept this change?' : 'Let this data leave?'
  return (
    <div ref={ref} className="notice stack warning" data-tone="warn" role="group" aria-label={label}>
      <div className="stack" role="alert">
        <WarningText warning={warning} />
      </div>
      <div className="row">
        <button className="button primary" onClick={singleClick(() => decide(false))}>
          {LABELS.deny}
        </button>
        <button className="button" onClick={singleClick(() => decide(true))}>
          {LABELS.allow}
        </button>
        <span className="small">
          {warning.is === 'changed' ? 'Deny keeps it from the model.' : 'Allow covers this call only.'}
        </span>
      </div>
    </div>
  )
}

/** A warning that has been answered, folded. */
export function PastWarning({ warning, allowed }: { warning: Warning; allowed: boolean }) {
  const about = warning.is === 'changed' ? `a change to ${serverLabel(warning.server)}` : warning.request.name
  return (
    <details className="notice small warning">
      <summary>
        The host warned of {about}: {allowed ? 'allowed' : 'denied'}
      </summary>
      <div className="stack">
        <WarningText warning={warning} />
      </div>
    </details>
  )
}
