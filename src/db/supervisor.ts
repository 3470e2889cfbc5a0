import { DatabaseError, type Status } from './database.ts'
import { Instance } from './instance.ts'
import type { Engine, Platform, Statement } from './messages.ts'

/** What a new worker needs to hold the same data as the last: a snapshot, and the writes made since. */
export interface Contents {
  /** Absent while the downloaded snapshot still serves. */
  snapshot?: Engine['snapshot']
  journal: Statement[]
}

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
  async start({ snapshot, journal }: Contents): Promise<Instance | DatabaseError> {
    try {
      await this.#instance?.end()
      if (this.#closed) return CLOSED
      // The worker comes first, so that its script loads while the engine does.
      const instance = (this.#instance = new Instance(this.platform))
      this.#engine ??= await this.platform.load((received, total) => this.report({ is: 'loading', received, total }))
      this.report({ is: 'starting' })
      const engine = { ...this.#engine, snapshot: snapshot ?? this.#engine.snapshot }
      const { error } = await instance.ask({ do: 'start', engine, journal })
      if (error) throw new Error(`Postgres could not start (${error.message}). Try again, or reload the page.`)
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
