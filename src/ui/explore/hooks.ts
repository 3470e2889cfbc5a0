import { createContext, useCallback, useContext, useMemo, useSyncExternalStore } from 'react'
import type { Listing } from '../../host/ask.ts'
import { useHost } from '../../state/connections.ts'
import { serverOf, useExplore } from '../../state/explore.ts'
import { findOffer } from '../../state/offers.ts'

export function useListing(): Listing | undefined {
  const server = useExplore(serverOf)
  const side = useExplore((state) => state.side)
  // Until the naive server has answered, the guarded one's lists keep the form in place.
  const listed = useHost(({ servers }) => servers[server] ?? servers[side])
  return listed?.is === 'listed' ? listed.listing : undefined
}

export function useOffer() {
  const listing = useListing()
  const choice = useExplore(({ choices, side }) => choices[side])
  return useMemo(() => listing && findOffer(listing, choice), [listing, choice])
}

/** When a view has room for columns. Beside a panel, that takes a wider window. */
export const WideWhen = createContext(matchMedia('(width >= 62rem) and (height >= 34rem)'))

export function useWide() {
  const wide = useContext(WideWhen)
  const watch = useCallback(
    (listener: () => void) => {
      wide.addEventListener('change', listener)
      return () => wide.removeEventListener('change', listener)
    },
    [wide],
  )
  return useSyncExternalStore(watch, () => wide.matches)
}
