import type { Source } from '../tasks/Proposal.tsx'
import { questionOf } from './question.ts'
import { useCompare } from './store.ts'

/** The question on screen, with what the lanes made of it if it has been run. */
export function comparisonAsSource(): Source {
  const question = questionOf().trim()
  const { run } = useCompare.getState()
  // After a follow-up, a lane's answer is to another question.
  const lanes = (run?.question === question ? run.lanes : []).filter(
    ({ transcript }) => transcript.steps.filter((step) => step.is === 'question').length === 1,
  )
  const verdict = lanes.find((lane) => lane.verdict)?.verdict
  // The answer to a write is a count that grows with each run.
  const known = verdict?.rowsAdded === undefined ? verdict?.expected : undefined
  return { question, transcripts: lanes.map(({ transcript }) => transcript), known }
}
