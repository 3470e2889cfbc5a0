import { useState } from 'react'
import { proposeCall, proposeQuestion } from '../../evals/tasks/propose.ts'
import type { Answer } from '../../host/agent/answer.ts'
import type { Transcript } from '../../host/agent/transcript.ts'
import type { McpRequest, Reply } from '../../host/request.ts'
import { Dialog } from '../../ui/Dialog.tsx'
import { holdsSecret } from '../router/holds-secret.ts'
import { savedTasks, unusedName, useTasksSaveError } from './store.ts'
import { TaskDialog } from './TaskDialog.tsx'

/** What is on screen: a call with its reply, or a question with what the models made of it. */
export type Source =
  { request: McpRequest; reply: Reply } | { question: string; transcripts: Transcript[]; known?: Answer }

function propose(source: Source) {
  if ('request' in source)
    return {
      task: proposeCall(source.request, source.reply, holdsSecret),
      note: 'What it expects is taken from this result. Keep only what must stay true.',
    }
  const task = proposeQuestion(source.question, source.transcripts, source.known)
  if (source.known) return { task, note: 'The answer is the one that this page’s data gives.' }
  if (Object.keys(task.expect).length === 0) return { task, note: 'Say which answer or calls you expect.' }
  return { task, note: 'What it expects is taken from this run, which was not graded. Check that it is right.' }
}

export default function Proposal({ source, onClose }: { source: Source; onClose: () => void }) {
  const [proposal] = useState(() => {
    const { task, note } = propose(source)
    return { task: { ...task, name: unusedName(task.name, savedTasks()) }, note }
  })
  const [saved, setSaved] = useState(false)
  const unsaved = useTasksSaveError()
  if (!saved) return <TaskDialog title="Save as task" {...proposal} onSaved={() => setSaved(true)} onClose={onClose} />
  return (
    <Dialog title="Task added" onClose={onClose}>
      <p role="status">
        {unsaved
          ? `It will be lost when this tab closes, unless you export it. ${unsaved}`
          : 'It is kept in this browser.'}{' '}
        Run it on any server in{' '}
        <a href="#/evals?tab=tasks" onClick={onClose}>
          Your tasks
        </a>
        .
      </p>
    </Dialog>
  )
}
