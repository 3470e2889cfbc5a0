import { Eye } from 'lucide-react'
import { memo, useState } from 'react'
import { showAnswer, type Answer } from '../../host/agent/answer.ts'
import type { Context } from '../../host/agent/model.ts'
import type { Phase, Step, Transcript } from '../../host/agent/transcript.ts'
import { showExchange } from '../traffic/store.ts'
import { formatCount } from '../../ui/format.ts'
import { Calls, type CallStep } from './Calls.tsx'
import { ContextDialog } from './ContextDialog.tsx'
import { FramesDialog } from './FramesDialog.tsx'
import { PastWarning } from './WarningView.tsx'
import { LABELS } from '../../ui/labels.ts'
import './transcript.css'

type TurnStep = Extract<Step, { is: 'turn' }>

/** The results of a turn's calls, for those that the host has handled so far. */
const outcomesOf = (steps: Step[], at: number, turn: TurnStep) =>
  steps.slice(at + 1, at + 1 + turn.calls.length).filter((step): step is CallStep => step.is === 'call')

interface Props {
  transcript: Transcript
  /** The name shown on the model's turns. */
  speaker?: string
  /** Hides the first question, for a view that shows it elsewhere. */
  withoutOpening?: boolean
  /** Shows every call and result expanded. */
  unfolded?: boolean
  /** Says which server each call went to. */
  namesServers?: boolean
}

export const TranscriptView = memo(function TranscriptView(props: Props) {
  const { transcript, speaker = 'Model', withoutOpening, unfolded, namesServers } = props
  const { steps, phase } = transcript
  const [seen, setSeen] = useState<{ context: Context; turn: number }>()
  const [framesOpen, setFramesOpen] = useState(false)
  const turns = steps.filter((step) => step.is === 'turn')

  function showFrames(id: number) {
    showExchange(id)
    setFramesOpen(true)
  }

  return (
    <>
      <ol className="transcript" aria-label="Transcript">
        {steps.map((step, at) => {
          if (step.is === 'call' || (withoutOpening && at === 0)) return null
          if (step.is === 'question' || step.is === 'reminder')
            return (
              <li key={at} className="asked">
                <span className="muted">{step.is === 'question' ? 'User' : 'Host'}</span> {step.text}
              </li>
            )
          const turn = turns.indexOf(step) + 1
          const { answer, text } = step
          const calls = answer ? [] : step.calls
          return (
            <li key={at} className="turn" data-turn={turn}>
              <div className="turn-head">
                <strong>
                  {speaker} {calls.length > 0 ? `asks for ${formatCount(calls.length, 'call')}` : 'answers'}
                </strong>
                <button className="button quiet small" onClick={() => setSeen({ context: step.seen, turn })}>
                  <Eye />
                  {LABELS.modelContext}
                </button>
              </div>
              {(text || answer) && <Speech text={text} answer={answer} />}
              {calls.length > 0 && (
                <Calls
                  calls={calls}
                  outcomes={outcomesOf(steps, at, step)}
                  unfolded={unfolded}
                  namesServers={namesServers}
                  onFrames={showFrames}
                />
              )}
            </li>
          )
        })}
        {phase.is === 'thinking' && phase.text && (
          <li className="turn" data-turn={turns.length + 1}>
            <div className="turn-head">
              <strong>{speaker} is writing</strong>
            </div>
            <p className="speech">{phase.text}</p>
          </li>
        )}
      </ol>
      {transcript.warnings?.map((past, at) => (
        <PastWarning key={at} {...past} />
      ))}
      <Ending phase={phase} />
      {seen && <ContextDialog {...seen} onClose={() => setSeen(undefined)} />}
      {framesOpen && <FramesDialog onClose={() => setFramesOpen(false)} />}
    </>
  )
})

function Speech({ text, answer }: { text: string; answer?: Answer }) {
  return (
    <p className="speech">
      {text.trim()} {answer && <strong className="answer">ANSWER: {showAnswer(answer)}</strong>}
    </p>
  )
}

function Ending({ phase }: { phase: Phase }) {
  if (phase.is === 'stopped') return <p className="notice">Stopped before an answer.</p>
  if (phase.is !== 'limit' && phase.is !== 'failed') return null
  return (
    <p className="notice" data-tone={phase.is === 'limit' ? 'warn' : 'danger'} role="alert">
      {phase.is === 'limit'
        ? `The host ended the run at its step limit: ${phase.turns} model turns with no answer.`
        : phase.message}
    </p>
  )
}
