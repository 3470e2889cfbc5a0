import type { ComponentType } from 'react'
import { Explore } from '../features/explore/Explore.tsx'
import { late } from '../ui/lazy.tsx'

/** The navigation and the router follow this list. Explore is the first screen: give any other view as `late(…)`. */
export const VIEWS: { id: string; label: string; View: ComponentType }[] = [
  { id: 'learn', label: 'Learn', View: late(() => import('../features/learn/Learn.tsx')) },
  { id: 'explore', label: 'Explore', View: Explore },
  { id: 'compare', label: 'Compare', View: late(() => import('../features/compare/Compare.tsx')) },
  { id: 'build', label: 'Build', View: late(() => import('../features/build/Build.tsx')) },
  { id: 'evals', label: 'Evals', View: late(() => import('../features/evals/Evals.tsx')) },
]
