import { ChevronDown, Pause, Play, Square, StepForward } from 'lucide-react'
import type { KeyboardEvent } from 'react'
import { RISKY_REQUESTS, riskyRequestIn, type RiskyRequest } from '../../evals/scripted/staged-model.ts'
import { questionOf, setQuestion, taskFor, useQuestion } from './question.ts'
import { pause, resume, run, step, stop, useCompare } from './store.ts'
import { LABELS } from '../../ui/labels.ts'
import { singleClick } from '../../ui/single-click.ts'
import { Subjects } from './Subjects.tsx'
import './question-bar.css'

const MAIN = {
  idle: { label: LABELS.run, Icon: Play, action: () => void run() },
  running: { label: 'Pause', Icon: Pause, action: pause },
  paused: { label: LABELS.resume, Icon: Play, action: resume },
  stopped: { label: 'Stopping', Icon: Square, action: stop },
}

function runOnEnter(event: KeyboardEvent) {
  if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return
  event.preventDefault()
  void run()
}

export function QuestionBar() {
  const state = useQuestion()
  const status = useCompare((compare) => compare.status)
  const question = questionOf(state)
  const tasks = state.drawn.is === 'drawn' ? state.drawn.tasks : []
  const skills = [...new Set(tasks.map(({ skill }) => skill))]
  const { label, Icon, action } = MAIN[status]
  return (
    <div className="question-bar">
      <textarea
        aria-label="Question"
        rows={1}
        placeholder="Pick a question, or type your own"
        value={question}
        onChange={({ target }) => setQuestion(target.value)}
        onKeyDown={runOnEnter}
      />
      <span className="button question-picker">
        <span aria-hidden>{LABELS.questions}</span>
        <ChevronDown />
        <select
          aria-label="Golden questions"
          value={taskFor(question, state)?.id ?? (riskyRequestIn(question) ? `risky ${riskyRequestIn(question)}` : '')}
          onChange={({ target }) =>
            setQuestion(
              tasks.find(({ id }) => id === target.value)?.question ??
                RISKY_REQUESTS[target.value.replace('risky ', '') as RiskyRequest],
            )
          }
        >
          <option value="" disabled>
            {tasks.length > 0 ? 'Your own question' : 'No questions are drawn yet'}
          </option>
          {skills.map((skill) => (
            <optgroup key={skill} label={skill}>
              {tasks
                .filter((task) => task.skill === skill)
                .map((task) => (
                  <option key={task.id} value={task.id}>
                    {task.question}
                  </option>
                ))}
            </optgroup>
          ))}
          <optgroup label="requests that go wrong">
            {Object.entries(RISKY_REQUESTS).map(([id, request]) => (
              <option key={id} value={`risky ${id}`}>
                {request}
              </option>
            ))}
          </optgroup>
        </select>
      </span>
      <Subjects />
      <div className="run-buttons">
        <button className="button primary" onClick={singleClick(action)}>
          <Icon />
          {label}
        </button>
        <button className="button" title="One step in each lane" onClick={step}>
          <StepForward />
          <span className="word">{LABELS.step}</span>
        </button>
        <button className="button" disabled={status === 'idle'} onClick={stop}>
          <Square />
          <span className="word">{LABELS.stop}</span>
        </button>
      </div>
    </div>
  )
}
