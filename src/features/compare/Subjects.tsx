import { fillQuestion } from '../../evals/golden/questions.ts'
import { checkQuestion, setOf } from '../../evals/golden/subjects.ts'
import { questionOf, setQuestion, useQuestion } from './question.ts'

/** For a listed question, a list from the data for each of its subjects. */
export function Subjects() {
  const state = useQuestion()
  const question = checkQuestion(questionOf(state), state.choices)
  if (question.is === 'unlisted') return null
  const { kind, subjects } = question
  return Object.entries(subjects).map(([placeholder, value]) => (
    <select
      key={placeholder}
      className="subject"
      aria-label={`Subject: ${placeholder}`}
      title={`Ask about another ${setOf(kind, placeholder)}`}
      value={value}
      onChange={({ target }) =>
        setQuestion(fillQuestion({ kind, subjects: { ...subjects, [placeholder]: target.value } }))
      }
    >
      {state.choices[setOf(kind, placeholder)]?.map((choice) => (
        <option key={choice} value={choice}>
          {choice}
        </option>
      ))}
    </select>
  ))
}
