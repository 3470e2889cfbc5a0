import { useQuestions } from './elicitation.ts'
import { Boundary } from '../../ui/Boundary.tsx'
import { PromptSuspense, lazyWithRetry } from '../../ui/lazy.tsx'

const QuestionDialog = lazyWithRetry(() => import('./ElicitationDialog.tsx'))

export function Questions() {
  const [question, ...waiting] = useQuestions((questions) => questions.queue)
  if (!question) return null
  return (
    <Boundary key={question.id} name="The server’s question">
      <PromptSuspense>
        <QuestionDialog question={question} waiting={waiting.length} />
      </PromptSuspense>
    </Boundary>
  )
}
