import { useElicitations } from './elicitation.ts'
import { LazyDialog } from '../../ui/Dialog.tsx'
import { lazyWithRetry } from '../../ui/lazy.tsx'

const ElicitationDialog = lazyWithRetry(() => import('./ElicitationDialog.tsx'))

export function Elicitations() {
  const [elicitation, ...waiting] = useElicitations((state) => state.queue)
  if (!elicitation) return null
  return (
    <LazyDialog
      key={elicitation.id}
      name="The server’s question"
      onClose={() => elicitation.answer({ action: 'cancel' })}
    >
      <ElicitationDialog elicitation={elicitation} waiting={waiting.length} />
    </LazyDialog>
  )
}
