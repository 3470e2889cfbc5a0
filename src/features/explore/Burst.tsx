import { X } from 'lucide-react'
import { useEffect, useState } from 'react'
import type { McpRequest } from '../../host/request.ts'
import { burst, BURST_CALLS, type Shot } from './burst.ts'
import { messageOf } from '../../host/failure.ts'
import { IconButton } from '../../ui/IconButton.tsx'
import './burst.css'

/** Runs for as long as it is mounted. */
export default function Burst({ ask, onClose }: { ask: McpRequest; onClose?: () => void }) {
  const [shots, setShots] = useState<Shot[]>([])
  const [failure, setFailure] = useState('')

  useEffect(() => {
    const controller = new AbortController()
    burst(ask, controller.signal, (shot) => setShots((before) => [...before, shot])).catch((error: unknown) =>
      setFailure(messageOf(error)),
    )
    return () => controller.abort()
  }, [ask])

  const count = (is: Shot['is']) => shots.filter((shot) => shot.is === is).length
  const refusal = shots.findLast((shot) => shot.is === 'refused')
  return (
    <div className="burst small" role="group" aria-label="Burst">
      <div className="burst-strip" aria-hidden>
        {Array.from({ length: BURST_CALLS }, (_, at) => (
          <span key={at} data-shot={shots[at]?.is} />
        ))}
      </div>
      {onClose && <IconButton icon={X} label="End the burst" onClick={onClose} />}
      <p>
        <strong role="status" aria-busy={shots.length < BURST_CALLS}>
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
