import { create } from 'zustand'
import { DEFAULT_SERVER } from '../../../servers/registry.ts'
import { connectionTo } from '../../connections/store.ts'

export const useReview = create<{ server: string }>(() => ({ server: DEFAULT_SERVER }))

/** The review itself is derived from the host's listing, so it follows every change of that. */
export async function reviewServer(server = useReview.getState().server) {
  useReview.setState({ server })
  // The host's store reports a failure.
  await Promise.allSettled([connectionTo(server)])
}
