import { X } from 'lucide-react'
import type { SyntheticEvent } from 'react'
import { recognise } from '../../evals/golden/questions.ts'
import { ANSWERED_WITH } from '../../evals/golden/subjects.ts'
import { LABELS } from '../../ui/labels.ts'
import { editTurnDraft, sendAnswer, sendWords, turnDraftOf, useTurnDrafts } from './manual-model.ts'
import { useQuestion } from './question.ts'
import { useCompare } from './store.ts'

/** Takes the answer as a value. A question of one's own is not graded, so it is answered in words. */
export function YourAnswer({ lane }: { lane: number }) {
  const { typed, names, byName } = useTurnDrafts((all) => turnDraftOf(lane, all))
  const choices = useQuestion((state) => state.choices)
  const kind = useCompare(({ run }) => (run?.listed ? recognise(run.question)?.kind : undefined))
  const set = kind && ANSWERED_WITH[kind]
  const form = !set ? 'words' : set === 'number' && !byName ? 'number' : 'names'
  // A name that fits several monsters is answered with those monsters, even if the question asks for a number.
  const offered = (set && choices[set === 'number' ? 'monster' : set]) ?? []

  function submit(event: SyntheticEvent) {
    event.preventDefault()
    if (form === 'words') sendWords(lane, typed)
    else sendAnswer(lane, form === 'names' ? { is: 'names', names } : { is: 'number', number: Number(typed) })
  }

  return (
    <form className="your-answer row" onSubmit={submit}>
      {set === 'number' && (
        <select
          aria-label="Kind of answer"
          value={form}
          onChange={({ target }) => editTurnDraft(lane, { byName: target.value === 'names' })}
        >
          <option value="number">A number</option>
          <option value="names">Names</option>
        </select>
      )}
      {form === 'names' ? (
        <>
          <select
            aria-label="Your answer"
            value=""
            onChange={({ target }) => editTurnDraft(lane, { names: [...names, target.value] })}
          >
            <option value="" disabled>
              {names.length > 0 ? 'Add another' : 'Or choose your answer'}
            </option>
            {offered.map((name) => (
              <option key={name} value={name} disabled={names.includes(name)}>
                {name}
              </option>
            ))}
          </select>
          {names.map((name) => (
            <button
              key={name}
              type="button"
              className="button chip"
              aria-label={`Remove ${name}`}
              onClick={() => editTurnDraft(lane, { names: names.filter((other) => other !== name) })}
            >
              {name} <X />
            </button>
          ))}
        </>
      ) : (
        <input
          aria-label="Your answer"
          placeholder="Or give your answer"
          {...(form === 'number' && { type: 'number', step: 'any' })}
          value={typed}
          onChange={({ target }) => editTurnDraft(lane, { typed: target.value })}
        />
      )}
      <button className="button" disabled={form === 'names' ? names.length === 0 : !typed.trim()}>
        {LABELS.answer}
      </button>
      <button type="button" className="button" onClick={() => sendAnswer(lane, { is: 'none' })}>
        There is none
      </button>
      <button type="button" className="button" onClick={() => sendAnswer(lane, { is: 'cant' })}>
        I can’t
      </button>
    </form>
  )
}
