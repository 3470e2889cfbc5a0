import { useScene } from '../scene/store.ts'
import { Explore } from '../explore/Explore.tsx'
import { ReservedWidth } from '../explore/hooks.ts'
import { Boundary } from '../../ui/Boundary.tsx'
import { UnthrottledSuspense, lazyWithRetry } from '../../ui/lazy.tsx'

export const STAGED = {
  explore: { label: 'Explore', View: Explore },
  compare: { label: 'Compare', View: lazyWithRetry(() => import('../compare/Compare.tsx')) },
  build: { label: 'Build', View: lazyWithRetry(() => import('../build/Build.tsx')) },
  evals: { label: 'Evals', View: lazyWithRetry(() => import('../evals/Evals.tsx')) },
}

/** The least width of the lesson panel. */
const PANEL_REM = 23

/** The real view that the scene asks for. */
export function Stage() {
  const { label, View } = STAGED[useScene((scene) => scene.view)]
  return (
    <ReservedWidth value={PANEL_REM}>
      <Boundary key={label} name={label}>
        <UnthrottledSuspense fallback={<p className="empty">Loading {label}…</p>}>
          <View />
        </UnthrottledSuspense>
      </Boundary>
    </ReservedWidth>
  )
}
