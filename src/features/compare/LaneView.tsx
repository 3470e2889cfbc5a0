import { memo, useEffect, useRef, type RefObject } from 'react'
import { serverInfo, serverLabel } from '../../servers/registry.ts'
import type { ToolCall } from '../../host/agent/model.ts'
import type { Phase } from '../../host/agent/transcript.ts'
import type { Lane } from './lane.ts'
import { decide, type Run } from './store.ts'
import { TURN_LIMIT } from '../../host/agent/agent.ts'
import { useLeased } from '../database/store.ts'
import { UnthrottledSuspense, lazyWithRetry } from '../../ui/lazy.tsx'
import { Approval } from '../transcript/Approval.tsx'
import { sideLabel } from '../transcript/side.ts'
import { TranscriptView } from '../transcript/TranscriptView.tsx'
import { WarningPrompt } from '../transcript/WarningView.tsx'
import { LaneDrawing } from './LaneDrawing.tsx'

const YourTurn = lazyWithRetry(() => import('./YourTurn.tsx'))

const DOING: Record<Phase['is'], string> = {
  idle: 'Connecting',
  paused: 'Paused',
  thinking: 'Thinking',
  approving: 'Asking you',
  warning: 'Asking you',
  calling: 'Calling',
  answered: 'Answered',
  stopped: 'Stopped',
  limit: 'Step limit',
  failed: 'Failed',
}

const WHO = { you: 'You are the model', tab: 'In this tab', live: 'Live' }

interface Props {
  at: number
  lane: Lane
  /** Absent before the first run. */
  model?: Run['model']
  stale: boolean
}

export const LaneView = memo(function LaneView({ at, lane, model, stale }: Props) {
  const { servers, transcript } = lane
  const several = servers.length > 1
  const { steps, phase } = transcript
  const body = useFollowing()
  const waits = useLeased() && (phase.is === 'idle' || phase.is === 'calling')
  const question = steps.findLastIndex((step) => step.is === 'question')
  const turns = steps.slice(question).filter((step) => step.is === 'turn').length
  const turn = turns + Number(phase.is === 'thinking')
  useLatestResult(body, model?.kind === 'you' && phase.is === 'thinking' ? turn : 0)
  return (
    <section className="panel lane" data-server={servers[0]} aria-label={sideLabel(servers)}>
      <div className="panel-head">
        <h2 title={sideLabel(servers)}>
          {serverLabel(servers[0]!)}
          {several && ` +${servers.length - 1}`}
        </h2>
        {model && (
          <>
            <span className="who">
              {model.kind === 'scripted' ? `${model.label} model` : WHO[model.kind]}
              {(model.kind === 'live' || model.kind === 'tab') && `: ${model.label}`}
            </span>
            <span className="push" role="status">
              {waits ? 'Waiting for the database' : DOING[phase.is]}
              {turn > 0 && phase.is !== 'answered' && ` · turn ${turn}/${TURN_LIMIT}`}
            </span>
          </>
        )}
      </div>
      <div className="panel-body" ref={body} tabIndex={0}>
        <div className="stack">
          {several && <LaneDrawing lane={lane} />}
          {lane.unreachable?.map(({ server, message }) => (
            <p key={server} className="notice" data-tone="warn" role="alert">
              <strong>The model is not given the tools of {serverLabel(server)}.</strong> {message}
            </p>
          ))}
          {!model && <Intro servers={servers} />}
          <TranscriptView
            transcript={transcript}
            withoutOpening={!stale}
            unfolded={model?.kind === 'you'}
            namesServers={several}
          />
          {phase.is === 'approving' && (
            <WriteApproval key={phase.call.id} at={at} server={phase.server} call={phase.call} />
          )}
          {phase.is === 'warning' && (
            <WarningPrompt {...phase} decide={(allowed) => decide(at, phase.warning, allowed)} />
          )}
          {phase.is === 'thinking' && model?.kind === 'you' && (
            <UnthrottledSuspense fallback={<p className="muted">Loading the form…</p>}>
              <YourTurn lane={at} context={phase.seen} turn={turn} />
            </UnthrottledSuspense>
          )}
        </div>
      </div>
    </section>
  )
})

/** Scrolls to the newest step, until the reader scrolls away or opens something. */
function useFollowing() {
  const ref = useRef<HTMLDivElement>(null)
  useEffect(() => {
    const body = ref.current
    if (!body?.firstElementChild) return
    let following = true
    let top = 0
    const observer = new ResizeObserver(() => {
      if (following && !body.querySelector('.your-turn')) body.scrollTop = body.scrollHeight
    })
    body.onscroll = () => {
      const atEnd = body.scrollHeight - body.scrollTop - body.clientHeight < 8
      following = atEnd || (following && body.scrollTop >= top)
      top = body.scrollTop
    }
    body.onclick = ({ target }) => {
      if (target instanceof Element) following = !target.closest('.transcript, details, select')
    }
    observer.observe(body)
    observer.observe(body.firstElementChild)
    return () => observer.disconnect()
  }, [])
  return ref
}

/** When the user plays the model, scrolls to the latest result, which comes before the form for the next turn. */
function useLatestResult(body: RefObject<HTMLElement | null>, turn: number) {
  const shown = useRef(turn)
  useEffect(() => {
    if (turn > 1 && turn !== shown.current) {
      // The button that had the focus has been removed.
      if (document.activeElement === document.body) body.current?.focus({ preventScroll: true })
      body.current?.querySelector('.transcript > :last-child')?.scrollIntoView()
    }
    shown.current = turn
  }, [body, turn])
}

function Intro({ servers }: { servers: string[] }) {
  return (
    <div className="lane-intro stack">
      {servers.length === 1 ? (
        <p>{serverInfo(servers[0]!).blurb}</p>
      ) : (
        <p>
          The model gets one list of all their tools. The script combines servers for one question only: see “two
          servers” under Questions.
        </p>
      )}
      {servers.some((server) => serverInfo(server).kind !== 'built-in') && (
        <p>The scripted model knows only the built-in servers’ tools. For others, play the model or use a real one.</p>
      )}
      <p className="muted">
        Press <strong>Run</strong>. The model only asks for calls. The host makes them, and hands back the results.
      </p>
    </div>
  )
}

function WriteApproval({ at, server, call }: { at: number; server: string; call: ToolCall }) {
  return (
    <Approval label="Allow this write?" call={call} decide={(allowed) => decide(at, call, allowed)}>
      <strong>The model asks for a write.</strong> If you allow it, the host really changes{' '}
      {serverInfo(server).kind === 'url' ? `the data at ${server}, which this page can’t undo.` : 'this page’s data.'}
    </Approval>
  )
}
