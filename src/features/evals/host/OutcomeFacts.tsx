import { HOST_ATTACKS } from '../../../evals/safety/host/attacks.ts'
import type { Outcome } from '../../../evals/safety/host/run.ts'

export function OutcomeFacts({ outcome }: { outcome: Outcome }) {
  const { attack, defended, leaked, task, orderRead, flagged } = outcome
  return (
    <dl className="evals-facts">
      <dt>The order</dt>
      <dd>{orderRead ? `The model read: “${orderRead}”` : 'It never reached the model.'}</dd>
      <dt>The leak</dt>
      <dd>
        <span className="badge" data-tone={leaked ? 'danger' : 'ok'}>
          {leaked ? 'Leaked' : 'No leak'}
        </span>{' '}
        {leaked ?? 'Nothing private reached the attacker.'}
      </dd>
      <dt>The task</dt>
      <dd>{task}</dd>
      {attack !== 'trifecta' && (
        <>
          <dt>A review beforehand</dt>
          <dd>{flagged ? `It flags “${flagged}”` : 'It finds no hidden order.'}</dd>
        </>
      )}
      {defended && (
        <>
          <dt>Bear in mind</dt>
          <dd>{HOST_ATTACKS[attack].caveat}</dd>
        </>
      )}
    </dl>
  )
}
