import { X } from 'lucide-react'
import { useEffect, useState } from 'react'
import type { McpRequest } from '../../host/request.ts'
import { burst, BURST_CALLS, type BurstResult } from './burst.ts'
import { messageOf } from '../../host/failure.ts'
import { IconButton } from '../../ui/IconButton.tsx'
import './burst.css'

/** Runs for as long as it is mounted. */
export default function Burst({ ask, onClose }: { ask: McpRequest; onClose?: () => void }) {
  const [results, setResults] = useState<BurstResult[]>([])
  const [failure, setFailure] = useState('')

  useEffect(() => {
    const controller = new AbortController()
    burst(ask, controller.signal, (result) => setResults((before) => [...before, result])).catch((error: unknown) =>
      setFailure(messageOf(error)),
    )
    return () => controller.abort()
  }, [ask])

  const count = (is: BurstResult['is']) => results.filter((result) => result.is === is).length
  const refusal = results.findLast((result) => result.is === 'refused')
  return (
    <div className="burst small" role="group" aria-label="Burst">
      <div className="burst-strip" aria-hidden>
        {Array.from({ length: BURST_CALLS }, (_, at) => (
          <span key={at} data-result={results[at]?.is} />
        ))}
      </div>
      {onClose && <IconButton icon={X} label="End the burst" onClick={onClose} />}
      <p>
        <strong role="status" aria-busy={results.length < BURST_CALLS}>
          {count('served')} served, {count('refused')} refused by the rate limit
          {count('failed') > 0 && `, ${count('failed')} failed otherwise (see Traffic)`}.
        </strong>{' '}
        {failure}
        {refusal && <Wait until={refusal.retryAt} />}
      </p>
    </div>
  )
}

function Wait({ until }: { until: number }) {
  const [now, setNow] = useState(Date.now)
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 250)
    return () => clearInterval(timer)
  }, [])
  const seconds = Math.ceil((until - now) / 1000)
  return seconds > 0 ? `This caller must wait ${seconds} s. Others have limits of their own.` : 'The wait is over.'
}
