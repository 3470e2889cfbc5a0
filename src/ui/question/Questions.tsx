import { useQuestions } from '../../state/questions.ts'
import { Boundary } from '../shell/Boundary.tsx'
import { Awaiting, late } from '../shell/late.tsx'

const QuestionDialog = late(() => import('./QuestionDialog.tsx'))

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
