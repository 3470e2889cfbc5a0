import { memo, useEffect, useRef } from 'react'
import { isStale, useCalls, type Outcome } from '../calls.ts'
import { useHost } from '../../connections/store.ts'
import { AddToDemo } from '../../demo/AddToDemo.tsx'
import { SaveAsTask } from '../../tasks/SaveAsTask.tsx'
import { callAsBeat } from '../beat.ts'
import { useExplore } from '../store.ts'
import { useDataVersion } from '../../database/store.ts'
import { formatMs } from '../../../ui/format.ts'
import { Boundary } from '../../../ui/Boundary.tsx'
import { ReplyView } from './ReplyView.tsx'
import { useSlowCall } from './use-slow-call.ts'
import { verdictOf } from './verdict.ts'
import { Waiting } from './Waiting.tsx'
import './result.css'

export function ResultPanel({ scrollsIntoView = false }) {
  const selected = useExplore((state) => state.selected)
  const outcome = useCalls((calls) => calls[selected]?.outcome)
  const pending = useSlowCall(selected)
  const stale = useStale(outcome)
  const verdict = outcome && verdictOf(outcome.reply, outcome.slip)
  const { request, reply } = outcome ?? {}
  const panel = useRef<HTMLElement>(null)

  useEffect(() => {
    if (!scrollsIntoView) return
    return useCalls.subscribe((calls) => {
      // Progress reports must not pull back someone who has scrolled on to the traffic.
      if (!calls[selected]?.pending?.progress)
        requestAnimationFrame(() => panel.current?.scrollIntoView({ block: 'nearest' }))
    })
  }, [scrollsIntoView, selected])

  return (
    <section className="panel result" aria-label="Result" ref={panel}>
      <div className="panel-head">
        <h2>Result</h2>
        <div className="result-state">
          <p className="result-verdict" aria-live="polite" aria-atomic>
            {verdict && (
              <>
                <span className="badge" data-tone={stale ? undefined : verdict.tone}>
                  <verdict.Icon />
                  {verdict.label}
                </span>
                <span className="subject">{outcome.subject}</span>
                <span className="muted small">{stale ? 'Out of date' : formatMs(outcome.ms)}</span>
              </>
            )}
          </p>
          {pending && <Waiting {...pending} />}
        </div>
        {request?.kind === 'tool' && reply && (reply.is === 'tool' || 'code' in reply) && (
          <SaveAsTask view="explore" source={() => ({ request, reply })} />
        )}
        {outcome && <AddToDemo view="explore" beat={callAsBeat} />}
      </div>
      {outcome ? (
        <Body key={outcome.id} outcome={outcome} state={pending ? 'replacing' : stale ? 'stale' : 'fresh'} />
      ) : (
        <p className="empty">
          {pending ? (
            'The answer will appear here.'
          ) : (
            <>
              Press <strong>Call</strong>, or <kbd>Ctrl</kbd>/<kbd>⌘</kbd> + <kbd>Enter</kbd>.<br />
              The answer appears here, and its messages in Traffic.
            </>
          )}
        </p>
      )}
    </section>
  )
}

const Reply = memo(ReplyView)

function Body({ outcome, state }: { outcome: Outcome; state: 'fresh' | 'stale' | 'replacing' }) {
  return (
    <div className="panel-body stack" data-state={state} tabIndex={0}>
      {outcome.slip && (
        <p className="notice" data-tone="warn">
          <strong>A slip in your code.</strong> {outcome.slip} Below is what the SDK sent instead.
        </p>
      )}
      <Boundary name="This result">
        <Reply reply={outcome.reply} />
      </Boundary>
    </div>
  )
}

function useStale(outcome?: Outcome) {
  // `isStale` reads these two stores as well.
  useHost()
  useDataVersion()
  return useExplore(() => !outcome || isStale(outcome))
}
