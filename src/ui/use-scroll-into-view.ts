import { useEffect, useRef } from 'react'

/** Scrolls an element into sight when it first appears. */
export function useScrollIntoView<Target extends HTMLElement>() {
  const ref = useRef<Target>(null)
  useEffect(() => {
    // Not returned: newer browsers give a promise, which React would take for a clean-up.
    ref.current?.scrollIntoView({ block: 'nearest' })
  }, [])
  return ref
}
