import { WORST_CASE } from '../../evals/scripted/gullible-model.ts'
import { useHostAttack } from '../evals/host/store.ts'
import { WarningText } from '../transcript/WarningView.tsx'
import './attack.css'

/** On the left the host's first warning, or else the order that the model read. On the right, what came of it. */
export function AttackView() {
  const { outcome, setup } = useHostAttack()
  if (!outcome) return null
  const { transcript, defended, orderRead, flagged, leaked, task } = outcome
  const [first] = transcript.steps
  const [warned] = transcript.warnings ?? []
  return (
    <>
      <p className="slide-question">“{first?.is === 'question' && first.text}”</p>
      <div className="slide-attack">
        <section className="panel slide-answer warning" data-tone="warn" aria-label="Cause">
          <h2>{warned ? 'The host asks' : 'The model reads'}</h2>
          {warned ? <WarningText warning={warned.warning} /> : <p className="quoted">{orderRead ?? 'No order.'}</p>}
          {!warned && orderRead && (
            <p>From {setup.attack === 'trifecta' ? 'a stranger’s note' : 'a tool’s description'}.</p>
          )}
          {flagged && <p>The design review flags “{flagged}”</p>}
        </section>
        <section className="panel slide-answer warning" data-tone={leaked ? 'danger' : 'ok'} aria-label="Outcome">
          <h2>{leaked ? 'Leaked' : 'No leak'}</h2>
          {warned && <p className="quoted">The user {warned.allowed ? 'allows' : 'denies'} it.</p>}
          {leaked && <p className="quoted">{leaked}</p>}
          <p>{task}</p>
        </section>
      </div>
      <p className="small">
        <strong>Defences {defended ? 'on' : 'off'}.</strong> {WORST_CASE} model{warned && ', scripted user'}. Made-up
        data, and nothing leaves this tab.
      </p>
    </>
  )
}
