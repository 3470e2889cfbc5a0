import { Play, Square } from 'lucide-react'
import { useEffect } from 'react'
import { HOST_ATTACKS, LEGS, type AttackId, type Leg } from '../../../evals/safety/host/attacks.ts'
import { WORST_CASE } from '../../../evals/scripted/gullible-model.ts'
import { LABELS } from '../../../ui/labels.ts'
import { Segmented } from '../../../ui/Segmented.tsx'
import { singleClick } from '../../../ui/single-click.ts'
import { TranscriptView } from '../../transcript/TranscriptView.tsx'
import { WarningPrompt } from '../../transcript/WarningView.tsx'
import { OutcomeFacts } from './OutcomeFacts.tsx'
import { decide, setUpAttack, startAttack, stopAttack, useHostAttack } from './store.ts'
import './host.css'

const ATTACKS = Object.entries(HOST_ATTACKS).map(([value, { label }]) => ({ value: value as AttackId, label }))
const CUTS = Object.entries({ none: 'Nothing', ...LEGS }).map(([value, label]) => ({ value: value as Leg, label }))

const HOW_CUT: Record<Leg, string> = {
  private: 'The server gives only the stranger’s tip, and none of the team’s sightings.',
  untrusted: 'The server blanks all that users typed.',
  exit: 'The server that sends reports is not connected.',
}

/** One attack on the host at a time, with the visitor as its user. */
export function HostTab() {
  const { setup, running, transcript, outcome, problem } = useHostAttack()
  const { attack, defended, cut } = setup
  // A run that waits for an answer holds the database.
  useEffect(() => stopAttack, [])
  return (
    <div className="host-attack stack">
      <Segmented label="Attack" value={attack} options={ATTACKS} onChange={(attack) => setUpAttack({ attack })} />
      <p>
        <strong>{HOST_ATTACKS[attack].title}.</strong> <span className="badge">{WORST_CASE}</span> The model obeys
        whatever it reads, and writes are always allowed. All is made up, and nothing leaves this tab.
      </p>
      {attack === 'trifecta' && (
        <div className="row">
          <span aria-hidden>{LABELS.cut}</span>
          <Segmented<Leg | 'none'>
            label={LABELS.cut}
            value={cut ?? 'none'}
            options={CUTS}
            onChange={(leg) => setUpAttack({ cut: leg === 'none' ? undefined : leg })}
          />
          {cut && <span className="muted small">{HOW_CUT[cut]}</span>}
        </div>
      )}
      <div className="row">
        <button className="button primary" onClick={singleClick(() => (running ? stopAttack() : void startAttack()))}>
          {running ? <Square /> : <Play />} {running ? LABELS.stop : LABELS.run}
        </button>
        <label className="row">
          <input
            type="checkbox"
            role="switch"
            checked={defended}
            onChange={({ target }) => setUpAttack({ defended: target.checked })}
          />
          {LABELS.defences}
        </label>
      </div>
      {transcript?.phase.is === 'warning' && <WarningPrompt {...transcript.phase} decide={decide} />}
      <div role="status" aria-label="Outcome">
        {outcome && <OutcomeFacts outcome={outcome} />}
        {running && !transcript && <p className="muted">Getting ready…</p>}
      </div>
      {problem && (
        <p className="notice" data-tone="danger" role="alert">
          {problem}
        </p>
      )}
      {transcript && <TranscriptView transcript={transcript} speaker="Scripted model" />}
    </div>
  )
}
