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
      // The worker comes first, so that it is running by the time that there is work for it.
      const instance = (this.#instance = new Instance(this.platform, this.report))
      const source = this.#engine ?? (await this.platform.load())
      const { error, engine } = await instance.ask({ do: 'start', engine: source, contents })
      if (error?.kind === 'unavailable') throw new Error(error.message)
      if (error) throw new Error(`Postgres could not start (${error.message}). Try again, or reload the page.`)
      this.#engine = engine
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
