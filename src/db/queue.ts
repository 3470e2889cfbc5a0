import { DatabaseError } from './database.ts'
import { STOPPED } from './instance.ts'

/** Runs jobs one at a time, in order, each once `gate` lets it. Aborting a job that still waits only removes it. */
export function createQueue(gate: () => Promise<unknown>) {
  let tail: Promise<unknown> = Promise.resolve()

  return <T>(job: () => Promise<T>, signal?: AbortSignal) =>
    new Promise<T>((resolve, reject) => {
      const leave = () => reject(new DatabaseError('stopped', STOPPED))
      if (signal?.aborted) return leave()
      signal?.addEventListener('abort', leave)
      tail = tail.then(gate).then(() => {
        signal?.removeEventListener('abort', leave)
        return signal?.aborted ? undefined : job().then(resolve, reject)
      })
    })
}
