import { LABELS } from '../../ui/labels.ts'
import { singleClick } from '../../ui/single-click.ts'
import { ModelPicker } from '../models/ModelPicker.tsx'
import { useModels } from '../models/store.ts'
import { CallText } from '../transcript/Calls.tsx'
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
          <div className="notice stack" data-tone="warn" role="group" aria-label="Allow this call?">
            <p role="alert">This tool does not say that it only reads, so the host asks you first.</p>
            <CallText call={transcript.phase.call} />
            <div className="row">
              <button className="button primary" onClick={singleClick(() => decide(true))}>
                Allow
              </button>
              <button className="button" onClick={singleClick(() => decide(false))}>
                Deny
              </button>
            </div>
          </div>
        )}
      </div>
    </section>
  )
}
