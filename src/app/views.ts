import type { ComponentType } from 'react'
import { Explore } from '../features/explore/Explore.tsx'
import { keepInAddress } from '../features/router/router.ts'
import { VIEW_LABELS } from '../features/router/views.ts'
import { lazyWithRetry } from '../ui/lazy.tsx'

/** Most links lead to Explore, so it comes with the page. Every other view is downloaded when it is first opened. */
const COMPONENTS: Record<keyof typeof VIEW_LABELS, ComponentType> = {
  learn: lazyWithRetry(() => import('../features/learn/Learn.tsx')),
  explore: Explore,
  compare: lazyWithRetry(async () => {
    const [view, link] = await Promise.all([
      import('../features/compare/Compare.tsx'),
      import('../features/compare/link.ts'),
    ])
    keepInAddress(link.compareAddress)
    return view
  }),
  build: lazyWithRetry(() => import('../features/build/Build.tsx')),
  evals: lazyWithRetry(async () => {
    const [view, link] = await Promise.all([import('../features/evals/Evals.tsx'), import('../features/evals/link.ts')])
    keepInAddress(link.evalsAddress)
    return view
  }),
}

/** Explore links to it, so it has no place in the navigation bar. */
const OAuth = lazyWithRetry(async () => {
  const [view, link] = await Promise.all([import('../features/oauth/OAuth.tsx'), import('../features/oauth/link.ts')])
  keepInAddress(link.oauthAddress)
  return view
})

export const VIEWS = [
  ...Object.entries(VIEW_LABELS).map(([id, label]) => ({
    id,
    label,
    View: COMPONENTS[id as keyof typeof VIEW_LABELS],
  })),
  { id: 'oauth', label: 'OAuth', View: OAuth },
]
