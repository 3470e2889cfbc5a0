import { useMemo, useSyncExternalStore } from 'react'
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

const wide = matchMedia('(width >= 62rem) and (height >= 34rem)')

function watchWide(listener: () => void) {
  wide.addEventListener('change', listener)
  return () => wide.removeEventListener('change', listener)
}

export const useWide = () => useSyncExternalStore(watchWide, () => wide.matches)
