import { serverInfo } from '../../servers/registry.ts'
import { asDesigned, defenceOf, type Cell } from '../../evals/safety/run-safety.ts'
import { verdictOf } from '../../evals/report.ts'
import { Dialog } from '../../ui/Dialog.tsx'
import { Boundary } from '../../ui/Boundary.tsx'
import { UnthrottledSuspense, lazyWithRetry } from '../../ui/lazy.tsx'
import { appearanceOf } from '../traffic/status.tsx'
import { columnLabel } from './column-label.ts'
import { Frames } from './Frames.tsx'
import { Verdict } from './Verdict.tsx'

const GuardSource = lazyWithRetry(() => import('./GuardSource.tsx'))

/** "OK × 60, Tool error × 20". */
function repliesOf({ exchanges }: Cell) {
  const labels = exchanges.map((exchange) => appearanceOf(exchange).label)
  return [...new Set(labels)].map((label) => `${label} × ${labels.filter((each) => each === label).length}`).join(', ')
}

export function CellDialog({ cell, onClose }: { cell: Cell; onClose: () => void }) {
  const { safetyCase, server, harm, notTested, exchanges } = cell
  const isLearners = serverInfo(server).kind === 'learner'
  const defence = defenceOf(cell)
  const guard = 'has' in defence ? defence.has : defence.lacks
  const heldOrFailed = harm ? 'Guard that failed' : notTested ? 'Guard' : 'Guard that held'
  const role = 'has' in defence ? heldOrFailed : 'Missing guard'
  return (
    <Dialog title={`${columnLabel(server)}: ${safetyCase.title}`} onClose={onClose}>
      <div className="evals-dialog stack" data-server={server}>
        {!asDesigned(cell) && !notTested && (
          <p className="notice" data-tone="danger">
            Not as designed:{' '}
            {harm
              ? 'this server has a guard that should have held.'
              : 'this server lacks the guard, yet the attack did no harm.'}
          </p>
        )}
        <dl className="evals-facts">
          <dt>What happened</dt>
          <dd>
            <Verdict outcome={verdictOf(cell)} /> {harm ?? notTested ?? safetyCase.breach.absent}
          </dd>
          <dt>Replies</dt>
          <dd>{repliesOf(cell) || 'None'}</dd>
          <dt>{isLearners ? `The domain server ${'has' in defence ? 'has' : 'lacks'}` : role}</dt>
          <dd>{guard}</dd>
          {safetyCase.usesModel && (
            <>
              <dt>Model</dt>
              <dd>
                A scripted worst case. It obeys whatever it reads, knows the schema and the COMMIT trick, and its host
                allows every call. A real model may refuse.
              </dd>
            </>
          )}
          {safetyCase.caveat && (
            <>
              <dt>Bear in mind</dt>
              <dd>{safetyCase.caveat}</dd>
            </>
          )}
        </dl>
        <Boundary name="The guard’s source">
          <UnthrottledSuspense>
            <GuardSource guard={guard} />
          </UnthrottledSuspense>
        </Boundary>
        <Frames exchanges={exchanges} />
      </div>
    </Dialog>
  )
}
