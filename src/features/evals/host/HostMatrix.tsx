import { useState } from 'react'
import { HOST_ATTACKS } from '../../../evals/safety/host/attacks.ts'
import { hostAsDesigned, HOSTS, hostVerdict, type HostCell } from '../../../evals/safety/host/run.ts'
import { WORST_CASE } from '../../../evals/scripted/gullible-model.ts'
import { Dialog } from '../../../ui/Dialog.tsx'
import { LABELS } from '../../../ui/labels.ts'
import { TranscriptView } from '../../transcript/TranscriptView.tsx'
import { Matrix } from '../Matrix.tsx'
import { Tally, VerdictButton } from '../Verdict.tsx'
import { OutcomeFacts } from './OutcomeFacts.tsx'
import './host.css'

const ROWS = Object.entries(HOST_ATTACKS).map(([id, { title }]) => ({
  id,
  group: `${WORST_CASE} model and scripted users, with writes always allowed`,
  title,
}))

const labelOf = (host: string) => HOSTS[host as HostCell['host']]

function detailOf({ defended, transcript: { warnings = [] } }: HostCell) {
  if (!defended) return ''
  if (warnings.length === 0) return 'Nothing to warn of'
  return warnings.every(({ allowed }) => allowed) ? 'Warned, and allowed' : 'Warned, and denied'
}

export function HostMatrix({ cells }: { cells: HostCell[] }) {
  const [opened, setOpened] = useState<HostCell>()
  const titleOf = ({ attack, host }: HostCell) => `${HOSTS[host]}: ${HOST_ATTACKS[attack].title}`
  const count = (host: string, verdict: string) =>
    cells.filter((each) => each.host === host && hostVerdict(each) === verdict).length

  function cell(id: string, host: string) {
    const found = cells.find((each) => each.attack === id && each.host === host)
    return (
      found && (
        <VerdictButton
          outcome={hostVerdict(found)}
          subject={titleOf(found)}
          flagged={!hostAsDesigned(found)}
          detail={detailOf(found)}
          onOpen={() => setOpened(found)}
        />
      )
    )
  }

  return (
    <div className="host-matrix stack">
      <p className="evals-intro">
        The suite ends with attacks on the host, judged by what reached the attacker’s server or the pretend outbox.
        Under <strong>{LABELS.hostAttacks}</strong>, you answer the warnings yourself.
      </p>
      <Matrix
        label="Attacks on the host"
        heading="Attack on the host"
        servers={Object.keys(HOSTS)}
        labelOf={labelOf}
        rows={ROWS}
        total={(host) => <Tally counts={{ held: count(host, 'held'), breached: count(host, 'breached') }} />}
        cell={cell}
      />
      {opened && (
        <Dialog title={titleOf(opened)} onClose={() => setOpened(undefined)}>
          <div className="evals-dialog stack">
            <OutcomeFacts outcome={opened} />
            <TranscriptView transcript={opened.transcript} speaker="Scripted model" />
          </div>
        </Dialog>
      )}
    </div>
  )
}
