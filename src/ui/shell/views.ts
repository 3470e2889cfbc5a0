import { lazy, type ComponentType } from 'react'
import { Explore } from '../explore/Explore.tsx'

/** The navigation and the router follow this list. Explore is the first screen: give any other view as `lazy(…)`. */
export const VIEWS: { id: string; label: string; View: ComponentType }[] = [
  { id: 'learn', label: 'Learn', View: lazy(() => import('../learn/Learn.tsx')) },
  { id: 'explore', label: 'Explore', View: Explore },
  { id: 'compare', label: 'Compare', View: lazy(() => import('../compare/Compare.tsx')) },
  { id: 'build', label: 'Build', View: lazy(() => import('../build/Build.tsx')) },
  { id: 'evals', label: 'Evals', View: lazy(() => import('../evals/Evals.tsx')) },
]
