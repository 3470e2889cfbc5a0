import { DatabaseError } from './database.ts'
import { STOPPED } from './watchdog.ts'

/** Runs jobs one at a time, in order, each after `ready()` has resolved. Aborting a waiting job removes it. */
export function createQueue(ready: () => Promise<unknown>) {
  let tail: Promise<unknown> = Promise.resolve()

  return <T>(job: () => Promise<T>, signal?: AbortSignal) =>
    new Promise<T>((resolve, reject) => {
      const cancel = () => reject(new DatabaseError('stopped', STOPPED))
      if (signal?.aborted) return cancel()
      signal?.addEventListener('abort', cancel)
      tail = tail.then(ready).then(() => {
        signal?.removeEventListener('abort', cancel)
        return signal?.aborted ? undefined : job().then(resolve, reject)
      })
    })
}
