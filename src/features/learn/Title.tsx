import { useEffect, useRef, type ReactNode } from 'react'

/** A new page takes the focus, as it would if the browser had loaded it. */
export function Title({ children }: { children: ReactNode }) {
  const ref = useRef<HTMLHeadingElement>(null)
  useEffect(() => {
    ref.current?.focus({ preventScroll: true })
    scrollTo(0, 0)
  }, [])
  return (
    <h2 ref={ref} className="learn-title" tabIndex={-1}>
      {children}
    </h2>
  )
}
