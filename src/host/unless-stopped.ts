/** Rejects as soon as the signal aborts. The work that `wait` stands for is not cancelled. */
export function unlessStopped<T>(wait: Promise<T>, signal?: AbortSignal) {
  return new Promise<T>((resolve, reject) => {
    const leave = () => reject(signal?.reason)
    if (signal?.aborted) leave()
    signal?.addEventListener('abort', leave)
    void wait.then(resolve, reject).finally(() => signal?.removeEventListener('abort', leave))
  })
}
