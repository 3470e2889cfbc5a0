import { Circle, CircleCheck, CircleX } from 'lucide-react'
import { useEffect, useId, useRef, useState } from 'react'
import type { Lesson } from '../../lessons/course.ts'
import type { AnswerTask } from '../../lessons/lesson.ts'
import { markAt, useWork, workOn, type Visit } from './course.ts'
import { Phrase } from './Prose.tsx'
import './tasks.css'

const LOOKS = {
  open: { Icon: Circle, label: 'To do:', tone: undefined },
  passed: { Icon: CircleCheck, label: 'Done:', tone: 'ok' },
  failed: { Icon: CircleX, label: 'Not yet:', tone: 'danger' },
}

export function Tasks({ lesson, visit }: { lesson: Lesson; visit: Visit }) {
  const work = useWork((all) => workOn(lesson, all))
  const list = useRef<HTMLOListElement>(null)
  const id = useId()

  // The text may have pushed the tasks out of sight. A new mark brings back the one to look at.
  const firstMarks = useRef(work.marks)
  useEffect(() => {
    if (work.marks === firstMarks.current) return
    const next = list.current?.querySelector('li:not([data-tone=ok])') ?? list.current
    next?.scrollIntoView({ block: 'nearest' })
  }, [work.marks])

  return (
    <>
      <ol ref={list} className="tasks" aria-label="Tasks" aria-busy={Boolean(work.busy)}>
        {lesson.tasks.map((task, place) => {
          const mark = markAt(work, place)
          const { Icon, label, tone } = LOOKS[mark.is]
          const given = work.answers[place] ?? ''
          return (
            <li key={place} data-tone={tone}>
              <Icon role="img" aria-label={label} />
              <div id={`${id}-${place}`}>
                <Phrase text={task.label} />
                {'answers' in task && mark.is === 'passed' && <strong> {given}</strong>}
              </div>
              {'answers' in task && mark.is !== 'passed' && (
                <Answer task={task} labelId={`${id}-${place}`} onAnswer={(typed) => visit.answer(place, typed)} />
              )}
              {mark.is === 'failed' && (
                <div className="notice small" role="status">
                  <p>
                    <strong>Expected</strong> {mark.expected}
                  </p>
                  <p>
                    <strong>Got</strong> {mark.got}
                  </p>
                </div>
              )}
            </li>
          )
        })}
      </ol>
      {lesson.code && !work.busy && Object.keys(work.marks).length === 0 && (
        <p className="small muted">These are checked each time you press Run.</p>
      )}
      {work.problem && (
        <p className="notice small" data-tone="danger" role="alert">
          {work.problem}
        </p>
      )}
    </>
  )
}

function Answer({ task, labelId, onAnswer }: { task: AnswerTask; labelId: string; onAnswer: (typed: string) => void }) {
  const [typed, setTyped] = useState('')
  if (task.options)
    return (
      <div className="row" role="group" aria-labelledby={labelId}>
        {task.options.map((option) => (
          <button key={option} className="button chip" onClick={() => onAnswer(option)}>
            {option}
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
