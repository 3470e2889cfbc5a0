import type { ComponentType } from 'react'
import { Explore } from '../explore/Explore.tsx'
import { late } from './late.tsx'

/** The navigation and the router follow this list. Explore is the first screen: give any other view as `late(…)`. */
export const VIEWS: { id: string; label: string; View: ComponentType }[] = [
  { id: 'learn', label: 'Learn', View: late(() => import('../learn/Learn.tsx')) },
  { id: 'explore', label: 'Explore', View: Explore },
  { id: 'compare', label: 'Compare', View: late(() => import('../compare/Compare.tsx')) },
  { id: 'build', label: 'Build', View: late(() => import('../build/Build.tsx')) },
  { id: 'evals', label: 'Evals', View: late(() => import('../evals/Evals.tsx')) },
]
