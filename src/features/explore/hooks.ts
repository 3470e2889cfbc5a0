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

export function useOffer() {
  const listing = useListing()
  const choice = useExplore(({ choices, selected }) => choices[selected])
  return useMemo(() => listing && findPrimitive(listing, choice), [listing, choice])
}

/** How many rem of the window's width a panel beside the view takes. */
export const Beside = createContext(0)

/** Whether the view has the height for columns, and this many rem of width. */
export function useRoom(rem: number) {
  const width = rem + useContext(Beside)
  const room = useMemo(() => matchMedia(`(width >= ${width}rem) and (height >= 34rem)`), [width])
  const watch = useCallback(
    (listener: () => void) => {
      room.addEventListener('change', listener)
      return () => room.removeEventListener('change', listener)
    },
    [room],
  )
  return useSyncExternalStore(watch, () => room.matches)
}

/** Beside a panel a view makes do with less, since the other choice is to scroll both. */
export const useWide = () => useRoom(useContext(Beside) ? 48 : 62)
