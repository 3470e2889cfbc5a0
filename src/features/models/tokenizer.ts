import { create } from 'zustand'
import { loadTokenizer, type CountTokens } from '../../evals/score.ts'

export const useTokenizer = create<{ count?: CountTokens; failed?: boolean }>(() => ({}))

let loading: Promise<void> | undefined

/** The tokenizer is a large download, so it comes only once there is something to count. */
export const ensureTokenizer = () =>
  (loading ??= loadTokenizer().then(
    (count) => useTokenizer.setState({ count, failed: false }),
    () => {
      loading = undefined
      useTokenizer.setState({ failed: true })
    },
  ))
