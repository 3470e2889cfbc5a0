import { useEffect, useState } from 'react'
import { useCalls, type Pending } from '../calls.ts'

const QUICK_MS = 150

/** A quick call is never shown as pending. That would flicker, and drawing it would hold up the result. */
export function useSlowCall(server: string): Pending | undefined {
  const [slowServer, setSlowServer] = useState<string>()
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined
    function watch() {
      if (useCalls.getState()[server]?.pending) {
        timer ??= setTimeout(() => setSlowServer(server), QUICK_MS)
      } else {
        clearTimeout(timer)
        timer = undefined
        setSlowServer(undefined)
      }
    }
    watch()
    const stop = useCalls.subscribe(watch)
    return () => {
      stop()
      clearTimeout(timer)
    }
  }, [server])
  return useCalls((calls) => (slowServer === server ? calls[server]?.pending : undefined))
}
