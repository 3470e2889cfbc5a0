import { lazy, type ComponentType } from 'react'

const failed = new Set<() => void>()

/** React's `lazy`, except that a download which failed can be tried again. */
export function late<Props extends object>(load: () => Promise<{ default: ComponentType<Props> }>) {
  let Loaded = lazy(attempt)

  function attempt() {
    return load().catch((error: unknown) => {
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
