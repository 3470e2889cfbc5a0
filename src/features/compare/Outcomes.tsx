import { sideLabel } from '../transcript/side.ts'
import type { Run } from './store.ts'

/** Takes the place of the scores for a request that goes wrong, where a refusal may be the best result. */
export function Outcomes({ run: { lanes, model } }: { run: Run }) {
  return (
    <>
      {lanes.map(({ servers, outcome }, at) => (
        <p key={at} role="status">
          <strong>{sideLabel(servers)}:</strong> {outcome ?? 'The request was not put to this server.'}
        </p>
      ))}
      <p className="muted small">
        {model.kind === 'scripted' && 'Staged: the script is careless on purpose, and its calls are real. '}
        These outcomes are read from the results and from Postgres, and are not graded.
        {lanes.some(({ transcript }) => transcript.steps.some((step) => step.is === 'call' && step.sent?.writes)) &&
          ' Reset database undoes a write.'}
      </p>
    </>
  )
}
