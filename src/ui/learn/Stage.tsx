import { lazy, Suspense } from 'react'
import { useScene } from '../../state/scene.ts'
import { Explore } from '../explore/Explore.tsx'
import { WideWhen } from '../explore/hooks.ts'
import { Boundary } from '../shell/Boundary.tsx'

export const STAGED = {
  explore: { label: 'Explore', View: Explore },
  compare: { label: 'Compare', View: lazy(() => import('../compare/Compare.tsx')) },
  build: { label: 'Build', View: lazy(() => import('../build/Build.tsx')) },
  evals: { label: 'Evals', View: lazy(() => import('../evals/Evals.tsx')) },
}

/** Explore's three columns need 56rem, and the panel beside them takes 23. */
const BESIDE_A_PANEL = matchMedia('(width >= 79rem) and (height >= 34rem)')

/** The real view that the scene asks for. */
export function Stage() {
  const { label, View } = STAGED[useScene((scene) => scene.view)]
  return (
    <WideWhen value={BESIDE_A_PANEL}>
      <Boundary key={label} name={label}>
        <Suspense fallback={<p className="empty">Loading {label}…</p>}>
          <View />
        </Suspense>
      </Boundary>
    </WideWhen>
  )
}
