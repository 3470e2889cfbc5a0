import { useScene } from '../scene/store.ts'
import { Explore } from '../explore/Explore.tsx'
import { Beside } from '../explore/hooks.ts'
import { Boundary } from '../../ui/Boundary.tsx'
import { Awaiting, late } from '../../ui/lazy.tsx'

export const STAGED = {
  explore: { label: 'Explore', View: Explore },
  compare: { label: 'Compare', View: late(() => import('../compare/Compare.tsx')) },
  build: { label: 'Build', View: late(() => import('../build/Build.tsx')) },
  evals: { label: 'Evals', View: late(() => import('../evals/Evals.tsx')) },
}

/** The least width of the lesson panel. */
const PANEL_REM = 23

/** The real view that the scene asks for. */
export function Stage() {
  const { label, View } = STAGED[useScene((scene) => scene.view)]
  return (
    <Beside value={PANEL_REM}>
      <Boundary key={label} name={label}>
        <Awaiting fallback={<p className="empty">Loading {label}…</p>}>
          <View />
        </Awaiting>
      </Boundary>
    </Beside>
  )
}
