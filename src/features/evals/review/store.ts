import { create } from 'zustand'
import { DEFAULT_SERVER } from '../../../servers/registry.ts'
import { ensureTokenizer } from '../../models/tokenizer.ts'
import { connectionTo } from '../../connections/store.ts'

export const useReview = create<{ server: string }>(() => ({ server: DEFAULT_SERVER }))

/** The review itself is derived from the host's listing, so it follows every change of that. */
export async function reviewServer(server = useReview.getState().server) {
  useReview.setState({ server })
  // Each of these reports a failure in its own store.
  await Promise.allSettled([connectionTo(server), ensureTokenizer()])
}
