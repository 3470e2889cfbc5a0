import { lazy, Suspense, type ComponentType, type SuspenseProps } from 'react'
import { create } from 'zustand'

const useLoadCount = create(() => 0)
const failed = new Set<() => void>()

/** React's `lazy`, except that a download which failed can be tried again. */
export function lazyWithRetry<Props extends object>(load: () => Promise<{ default: ComponentType<Props> }>) {
  let Loaded = lazy(attempt)

  function attempt() {
    return load()
      .then(countLoad)
      .catch((error: unknown) => {
        failed.add(() => (Loaded = lazy(attempt)))
        throw error
      })
  }
  return (props: Props) => <Loaded {...props} />
}

/**
 * Lets failed downloads be retried. Call it only after an error boundary has shown the failure, or React retries for
 * ever.
 */
export function forgetFailedDownloads() {
  for (const forget of failed) forget()
  failed.clear()
}

function countLoad<Module>(module: Module) {
  // Use a separate task, so that `lazy` sees the module first.
  setTimeout(() => useLoadCount.setState((count) => count + 1))
  return module
}

/**
 * Like `Suspense`, but shows its content as soon as it has loaded. React alone keeps a fallback up for at least 300 ms.
 */
export function UnthrottledSuspense(props: SuspenseProps) {
  useLoadCount()
  return <Suspense {...props} />
}
