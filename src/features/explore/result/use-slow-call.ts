import { useEffect, useState } from 'react'
import { useCalls, type Pending } from '../calls.ts'
import type { Side } from '../store.ts'

const QUICK_MS = 150

/** A quick call is never shown as pending. That would flicker, and drawing it would hold up the result. */
export function useSlowCall(side: Side): Pending | undefined {
  const [slowSide, setSlowSide] = useState<Side>()
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined
    function watch() {
      if (useCalls.getState()[side]?.pending) {
        timer ??= setTimeout(() => setSlowSide(side), QUICK_MS)
      } else {
        clearTimeout(timer)
        timer = undefined
        setSlowSide(undefined)
      }
    }
    watch()
    const stop = useCalls.subscribe(watch)
    return () => {
      stop()
      clearTimeout(timer)
    }
  }, [side])
  return useCalls((calls) => (slowSide === side ? calls[side]?.pending : undefined))
}
