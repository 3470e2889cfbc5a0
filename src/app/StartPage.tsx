import { useCallback } from 'react'
import { Boundary } from '../ui/Boundary.tsx'
import { lazyWithRetry, UnthrottledSuspense } from '../ui/lazy.tsx'
// The start page's code loads late, but index.html needs its styles.
import '../features/diagram/tables.css'
import '../features/start/start.css'
import '../features/start/story.css'

const Start = lazyWithRetry(() => import('../features/start/Start.tsx'))

/** Keeps the prerendered page on screen until its code has come. */
export function StartPage({ prerendered }: { prerendered: Element | null }) {
  const adopt = useCallback((slot: Element | null) => slot?.replaceChildren(prerendered ?? ''), [prerendered])
  const fallback = <div className="prerendered" ref={adopt} />
  return (
    <Boundary name="The start page">
      <UnthrottledSuspense fallback={fallback}>
        <Start />
      </UnthrottledSuspense>
    </Boundary>
  )
}
