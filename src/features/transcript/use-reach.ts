import { useEffect, useState } from 'react'
import { measureReach, type Reaches } from '../../evals/reach.ts'
import { messageOf } from '../../host/failure.ts'
import { playground } from '../engines.ts'

export type ReachState = { is: 'measuring' } | ({ is: 'measured' } & Reaches) | { is: 'failed'; message: string }

/** Measures what the servers can reach, once the view is shown. */
export function useReach(servers: readonly string[]): ReachState {
  const key = JSON.stringify(servers)
  const [found, setFound] = useState<{ key: string; state: ReachState }>()
  useEffect(() => {
    let wanted = true
    const show = (state: ReachState) => wanted && setFound({ key, state })
    measureReach(playground, JSON.parse(key) as string[]).then(
      (reaches) => show({ is: 'measured', ...reaches }),
      (error: unknown) => show({ is: 'failed', message: messageOf(error) }),
    )
    return () => void (wanted = false)
  }, [key])
  return found?.key === key ? found.state : { is: 'measuring' }
}
