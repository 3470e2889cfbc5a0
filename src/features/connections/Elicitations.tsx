import { useQuestions } from './elicitation.ts'
import { Boundary } from '../../ui/Boundary.tsx'
import { Awaiting, late } from '../../ui/lazy.tsx'

const QuestionDialog = late(() => import('./ElicitationDialog.tsx'))

export function Questions() {
  const [question, ...waiting] = useQuestions((questions) => questions.queue)
  if (!question) return null
  return (
    <Boundary key={question.id} name="The server’s question">
      <Awaiting>
        <QuestionDialog question={question} waiting={waiting.length} />
      </Awaiting>
    </Boundary>
  )
}
