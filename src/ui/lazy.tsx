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

/** For a boundary that has shown the failure. Any sooner, and React would retry without end. */
export function forgetFailedDownloads() {
  for (const forget of failed) forget()
  failed.clear()
}

function countLoad<Module>(module: Module) {
  // In a task of its own, so that `lazy` has heard first.
  setTimeout(() => useLoadCount.setState((count) => count + 1))
  return module
}

/** React's `Suspense`, except that it ends when a download does. Left alone, React keeps a fallback up for 300 ms. */
export function UnthrottledSuspense(props: SuspenseProps) {
  useLoadCount()
  return <Suspense {...props} />
}
