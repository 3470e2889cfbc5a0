import { Circle, CircleCheck, CircleX } from 'lucide-react'
import { useEffect, useId, useRef } from 'react'
import type { Lesson } from '../../lessons/course.ts'
import type { Answer, AnswerTask } from '../../lessons/lesson.ts'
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

  const firstThatIs = (is: string) => lesson.tasks.findIndex((_, index) => resultAt(state, index).is === is)
  const current = firstThatIs('failed') >= 0 ? firstThatIs('failed') : firstThatIs('open')

  // Only the tasks' own pane scrolls, so the text stays where the reader left it.
  useEffect(() => {
    const pane = list.current?.closest('.lesson-work')
    if (pane && pane.scrollHeight > pane.clientHeight)
      list.current?.children[current]?.scrollIntoView({ block: 'nearest' })
  }, [current, state.results])

  return (
    <>
      <ol ref={list} className="tasks" aria-label="Tasks" aria-busy={Boolean(state.busy)}>
        {lesson.tasks.map((task, index) => {
          const result = resultAt(state, index)
          const { Icon, label, tone } = APPEARANCE[result.is]
          const given = state.answers[index] ?? ''
          return (
            <li key={index} data-tone={tone} aria-current={index === current ? 'step' : undefined}>
              <Icon role="img" aria-label={label} />
              <div id={`${id}-${index}`}>
                <Phrase text={task.label} />
                {'answers' in task && result.is === 'passed' && <strong> {given}</strong>}
              </div>
              {'answers' in task && result.is !== 'passed' && (
                <AnswerInput
                  task={task}
                  labelId={`${id}-${index}`}
                  onAnswer={(answer) => session.answer(index, answer)}
                />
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

function AnswerInput({
  task: { input },
  labelId,
  onAnswer,
}: {
  task: AnswerTask
  labelId: string
  onAnswer: (given: Answer) => void
}) {
  if (Array.isArray(input))
    return (
      <div className="row" role="group" aria-labelledby={labelId}>
        {input.map(({ id, label }) => (
          <button key={id} className="button chip" onClick={() => onAnswer(id)}>
            {label}
          </button>
        ))}
      </div>
    )
  const isNumber = input === 'number'
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault()
        const field = event.currentTarget.querySelector('input')!
        onAnswer(isNumber ? field.valueAsNumber : field.value)
      }}
    >
      <input
        type={isNumber ? 'number' : 'text'}
        required
        maxLength={200}
        aria-labelledby={labelId}
        placeholder={isNumber ? 'A number' : 'Copy it as it is shown'}
        autoCapitalize="off"
        autoComplete="off"
        spellCheck={false}
      />
      <button className="button">Check</button>
    </form>
  )
}
