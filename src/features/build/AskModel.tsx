import { LABELS } from '../../ui/labels.ts'
import { ModelPicker } from '../models/ModelPicker.tsx'
import { useModels } from '../models/store.ts'
import { Approval } from '../transcript/Approval.tsx'
import { TranscriptView } from '../transcript/TranscriptView.tsx'
import { WarningPrompt } from '../transcript/WarningView.tsx'
import { ask, decide, setQuestion, stopAsking, useAsk } from './ask.ts'

/** Lets a real model try the learner's server. */
export default function AskModel() {
  const { question, running, model, transcript } = useAsk()
  const real = useModels(({ kind }) => kind === 'tab' || kind === 'live')
  return (
    <section className="panel build-rest" aria-label={LABELS.askAModel}>
      <div className="panel-body stack" tabIndex={0}>
        <ModelPicker withoutYou disabled={running} />
        {!real && <p className="muted">The script reads no descriptions. Choose a real model to try your tools.</p>}
        <form
          className="row build-ask"
          onSubmit={(event) => {
            event.preventDefault()
            void ask()
          }}
        >
          <input
            aria-label="Question"
            placeholder="A question that your tools can answer"
            value={question}
            onChange={({ target }) => setQuestion(target.value)}
          />
          <button className="button primary" disabled={!real || running || !question.trim()}>
            {LABELS.ask}
          </button>
          <button type="button" className="button" disabled={!running} onClick={stopAsking}>
            {LABELS.stop}
          </button>
        </form>
        {model && <p className="muted small">Model: {model}</p>}
        {transcript && <TranscriptView transcript={transcript} />}
        {transcript?.phase.is === 'warning' && <WarningPrompt {...transcript.phase} decide={decide} />}
        {transcript?.phase.is === 'approving' && (
          <Approval label="Allow this call?" call={transcript.phase.call} decide={decide}>
            This tool does not say that it only reads, so the host asks you first.
          </Approval>
        )}
      </div>
    </section>
  )
}
