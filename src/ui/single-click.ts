import type { MouseEvent } from 'react'

/** Ignores the second click of a double-click, for a button that the first click replaces with another. */
export const singleClick = (action: () => void) => (event: MouseEvent) => {
  if (event.detail < 2) action()
}
