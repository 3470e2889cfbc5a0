import { useQuestions } from './elicitation.ts'
import { Boundary } from '../../ui/Boundary.tsx'
import { UnthrottledSuspense, lazyWithRetry } from '../../ui/lazy.tsx'

const QuestionDialog = lazyWithRetry(() => import('./ElicitationDialog.tsx'))

export function Questions() {
  const [question, ...waiting] = useQuestions((questions) => questions.queue)
  if (!question) return null
  return (
    <Boundary key={question.id} name="The server’s question">
      <UnthrottledSuspense>
        <QuestionDialog question={question} waiting={waiting.length} />
      </UnthrottledSuspense>
    </Boundary>
  )
}
