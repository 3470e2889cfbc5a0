import { createContext, useCallback, useContext, useMemo, useSyncExternalStore } from 'react'
import type { Listing } from '../../host/request.ts'
import { useHost } from '../connections/store.ts'
import { serverOf, useExplore } from './store.ts'
import { findPrimitive } from '../../host/primitives.ts'

export function useListing(): Listing | undefined {
  const server = useExplore(serverOf)
  const selected = useExplore((state) => state.selected)
  // Until the naive server has answered, the guarded one's lists keep the form in place.
  const listed = useHost(({ servers }) => servers[server] ?? servers[selected])
  return listed?.is === 'listed' ? listed.listing : undefined
}

export function usePrimitive() {
  const listing = useListing()
  const choice = useExplore(({ choices, selected }) => choices[selected])
  return useMemo(() => listing && findPrimitive(listing, choice), [listing, choice])
}

/** The width in rem that a panel next to the view, such as a lesson's text, takes from the window. */
export const ReservedWidth = createContext(0)

/** Whether the view has the height for columns, and this many rem of width. */
export function useHasWidth(rem: number) {
  const width = rem + useContext(ReservedWidth)
  const query = useMemo(() => matchMedia(`(width >= ${width}rem) and (height >= 34rem)`), [width])
  const watch = useCallback(
    (listener: () => void) => {
      query.addEventListener('change', listener)
      return () => query.removeEventListener('change', listener)
    },
    [query],
  )
  return useSyncExternalStore(watch, () => query.matches)
}

/** Next to a panel, columns are used at a smaller width, since otherwise both would have to scroll. */
export const useWide = () => useHasWidth(useContext(ReservedWidth) ? 48 : 62)
