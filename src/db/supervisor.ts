import { DatabaseError, type Status } from './database.ts'
import { Instance } from './instance.ts'
import type { Contents, Engine, Platform } from './messages.ts'

/** Keeps one worker alive: downloads the engine once, and starts it again whenever asked. */
export class Supervisor {
  #engine?: Engine
  #instance?: Instance
  #closed = false

  constructor(
    private readonly platform: Platform,
    private readonly report: (status: Status) => void,
  ) {}

  /** Never rejects: a start that failed is a value, because every later call has to be told of it. */
  async start(contents: Contents): Promise<Instance | DatabaseError> {
    try {
      await this.#instance?.end()
      if (this.#closed) return CLOSED
      // The worker comes first, so that its script loads while the engine does.
      const instance = (this.#instance = new Instance(this.platform))
      const engine =
        this.#engine ?? (await this.platform.load((received, total) => this.report({ is: 'loading', received, total })))
      this.report({ is: 'starting' })
      const { error, wasm = engine.wasm } = await instance.ask({ do: 'start', engine, contents })
      if (error) throw new Error(`Postgres could not start (${error.message}). Try again, or reload the page.`)
      // Kept only once it has started, so that a damaged download is fetched again.
      this.#engine = { ...engine, wasm }
      this.report({ is: 'ready' })
      return instance
    } catch (error) {
      if (this.#closed) return CLOSED
      void this.#instance?.end()
      const advice = error instanceof Error ? error.message : String(error)
      this.report({ is: 'failed', advice })
      return new DatabaseError('unavailable', advice)
    }
  }

  async close() {
    this.#closed = true
    await this.#instance?.end('unavailable', CLOSED.message)
  }
}

const CLOSED = new DatabaseError('unavailable', 'The database is closed.')
