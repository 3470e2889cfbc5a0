import { useElicitations } from './elicitation.ts'
import { Boundary } from '../../ui/Boundary.tsx'
import { UnthrottledSuspense, lazyWithRetry } from '../../ui/lazy.tsx'

const ElicitationDialog = lazyWithRetry(() => import('./ElicitationDialog.tsx'))

export function Elicitations() {
  const [elicitation, ...waiting] = useElicitations((state) => state.queue)
  if (!elicitation) return null
  return (
    <Boundary key={elicitation.id} name="The server’s question">
      <UnthrottledSuspense>
        <ElicitationDialog elicitation={elicitation} waiting={waiting.length} />
      </UnthrottledSuspense>
    </Boundary>
  )
}
