import { Circle, CircleCheck, CircleX } from 'lucide-react'
import { useEffect, useId, useRef, useState } from 'react'
import type { Lesson } from '../../lessons/course.ts'
import type { AnswerTask } from '../../lessons/lesson.ts'
import { resultAt, useLessonStates, stateOf } from './store.ts'
import type { LessonSession } from './session.ts'
import { Phrase } from './Prose.tsx'
import './tasks.css'
import { LABELS } from '../../ui/labels.ts'

const APPEARANCE = {
  open: { Icon: Circle, label: 'To do:', tone: undefined },
  passed: { Icon: CircleCheck, label: 'Done:', tone: 'ok' },
  failed: { Icon: CircleX, label: 'Not yet:', tone: 'danger' },
}

export function Tasks({ lesson, session }: { lesson: Lesson; session: LessonSession }) {
  const state = useLessonStates((all) => stateOf(lesson, all))
  const list = useRef<HTMLOListElement>(null)
  const id = useId()

  // When a result changes, scroll to the first unfinished task, which may be below the fold.
  const initialResults = useRef(state.results)
  useEffect(() => {
    if (state.results === initialResults.current) return
    const next = list.current?.querySelector('li:not([data-tone=ok])') ?? list.current
    next?.scrollIntoView({ block: 'nearest' })
  }, [state.results])

  return (
    <>
      <ol ref={list} className="tasks" aria-label="Tasks" aria-busy={Boolean(state.busy)}>
        {lesson.tasks.map((task, index) => {
          const result = resultAt(state, index)
          const { Icon, label, tone } = APPEARANCE[result.is]
          const given = state.answers[index] ?? ''
          return (
            <li key={index} data-tone={tone}>
              <Icon role="img" aria-label={label} />
              <div id={`${id}-${index}`}>
                <Phrase text={task.label} />
                {'answers' in task && result.is === 'passed' && <strong> {given}</strong>}
              </div>
              {'answers' in task && result.is !== 'passed' && (
                <Answer task={task} labelId={`${id}-${index}`} onAnswer={(typed) => session.answer(index, typed)} />
              )}
              {result.is === 'failed' && (
                <div className="notice small" role="status">
                  <p>
                    <strong>Expected</strong> {result.expected}
                  </p>
                  <p>
                    <strong>Got</strong> {result.got}
                  </p>
                </div>
              )}
            </li>
          )
        })}
      </ol>
      {lesson.code && !state.busy && Object.keys(state.results).length === 0 && (
        <p className="small muted">These are checked each time you press {LABELS.run}.</p>
      )}
      {state.problem && (
        <p className="notice small" data-tone="danger" role="alert">
          {state.problem}
        </p>
      )}
    </>
  )
}

function Answer({ task, labelId, onAnswer }: { task: AnswerTask; labelId: string; onAnswer: (typed: string) => void }) {
  const [typed, setTyped] = useState('')
  if (task.options.length > 0)
    return (
      <div className="row" role="group" aria-labelledby={labelId}>
        {task.options.map(({ id, label }) => (
          <button key={id} className="button chip" onClick={() => onAnswer(label)}>
            {label}
          </button>
        ))}
      </div>
    )
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault()
        onAnswer(typed)
      }}
    >
      <input
        aria-labelledby={labelId}
        placeholder="Your answer"
        autoCapitalize="off"
        autoComplete="off"
        spellCheck={false}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
      <button className="button">Check</button>
    </form>
  )
}
