/** A minimal event emitter. `subscribe` returns a function that unsubscribes. */
export function createListeners<News extends unknown[] = []>() {
  const listeners = new Set<(...news: News) => void>()
  return {
    announce: (...news: News) => listeners.forEach((listener) => listener(...news)),
    subscribe(listener: (...news: News) => void) {
      listeners.add(listener)
      return () => void listeners.delete(listener)
    },
  }
}
