import { create } from 'zustand'
import { review } from '../evals/review/review.ts'
import { loadTokenizer, type CountTokens } from '../evals/score.ts'
import { connectionTo, messageOf, type ServerId } from './connections.ts'

export { review }

interface ReviewState {
  server: ServerId
  count?: CountTokens
  /** Why the tokenizer did not load. */
  problem?: string
}

export const useReview = create<ReviewState>(() => ({ server: 'monsters' }))

/** The review itself is derived from the host's listing, so it follows every change of that. */
export async function reviewServer(server = useReview.getState().server) {
  useReview.setState({ server, problem: undefined })
  // The host's store says why a connection failed.
  connectionTo(server).catch(() => {})
  await loadTokenizer().then(
    (count) => useReview.setState((state) => ({ count: state.count ?? count })),
    (error: unknown) => useReview.setState({ problem: messageOf(error) }),
  )
}
