import { useId, useState } from 'react'
import type { Question } from '../../lessons/lesson.ts'
import type { Page } from './pages.ts'
import { saveStep, stepKey, useProgress } from './progress.ts'
import { Pager } from './Pager.tsx'
import { Phrase } from './Prose.tsx'
import { UnsavedWarning } from './ProgressTransfer.tsx'
import { Title } from './Title.tsx'

export function Quiz({ page }: { page: Page & { is: 'questions' } }) {
  const { title, questions } = page.chapter
  const { done, steps } = useProgress()
  // The saved steps of a page that was finished before are ignored, so that it can be done again.
  const [doneBefore] = useState(done.has(page.id))
  const [answered, setAnswered] = useState<Question[]>([])
  const isSaved = (index: number) => !doneBefore && steps[stepKey(page.id, index)] !== undefined
  const right = new Set(questions.filter((question, index) => answered.includes(question) || isSaved(index)))

  function onRight(question: Question) {
    setAnswered([...answered, question])
    saveStep(page.id, questions.indexOf(question))
  }

  return (
    <div className="learn-page stack">
      <div>
        <p className="small muted">{title}</p>
        <Title>{page.title}</Title>
      </div>
      {questions.map((question) => (
        <Choices
          key={question.ask}
          question={question}
          wasRight={right.has(question)}
          onRight={() => onRight(question)}
        />
      ))}
      <p className="muted" role="status">
        {right.size === questions.length ? 'All answered. Well done.' : `${right.size} of ${questions.length} answered`}
      </p>
      <UnsavedWarning />
      <Pager page={page} />
    </div>
  )
}

function Choices({ question, wasRight, onRight }: { question: Question; wasRight: boolean; onRight: () => void }) {
  const name = useId()
  const [chosen, setChosen] = useState<Question['options'][number]>()
  const picked = chosen ?? question.options.find(({ right }) => wasRight && right)
  return (
    <fieldset className="quiz">
      <legend>
        <Phrase text={question.ask} />
      </legend>
      {question.options.map((option) => (
        <label key={option.text}>
          <input
            type="radio"
            name={name}
            checked={option === picked}
            onChange={() => {
              setChosen(option)
              if (option.right) onRight()
            }}
          />
          <Phrase text={option.text} />
        </label>
      ))}
      <div aria-live="polite">
        {picked && (
          <p className="notice" data-tone={picked.right ? 'ok' : 'warn'}>
            <strong>{picked.right ? 'Right.' : 'Not quite.'}</strong> <Phrase text={picked.why} />
          </p>
        )}
      </div>
    </fieldset>
  )
}
