import { useScene } from '../scene/store.ts'
import { Explore } from '../explore/Explore.tsx'
import { ReservedWidth } from '../explore/hooks.ts'
import { Boundary } from '../../ui/Boundary.tsx'
import { UnthrottledSuspense, lazyWithRetry } from '../../ui/lazy.tsx'
import { VIEW_LABELS } from '../router/views.ts'

export const SCENE_VIEWS = {
  explore: { label: VIEW_LABELS.explore, View: Explore },
  compare: { label: VIEW_LABELS.compare, View: lazyWithRetry(() => import('../compare/Compare.tsx')) },
  build: { label: VIEW_LABELS.build, View: lazyWithRetry(() => import('../build/Build.tsx')) },
  evals: { label: VIEW_LABELS.evals, View: lazyWithRetry(() => import('../evals/Evals.tsx')) },
  oauth: { label: 'OAuth', View: lazyWithRetry(() => import('../oauth/OAuth.tsx')) },
}

/** The minimum width of the lesson panel. */
const PANEL_REM = 23

/** The real view that the scene asks for. */
export function SceneView() {
  const { label, View } = SCENE_VIEWS[useScene((scene) => scene.view)]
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
