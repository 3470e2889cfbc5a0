import type { DatabaseConfig } from './config.ts'
import { DatabaseError } from './database.ts'
import type { Status } from './engine.ts'
import { WatchedWorker } from './watchdog.ts'
import type { RestorePoint, Engine, Platform } from './messages.ts'

/** Keeps one worker alive: downloads the engine once, and starts it again whenever asked. */
export class Supervisor {
  #engine?: Engine
  #worker?: WatchedWorker
  #closed = false

  constructor(
    private readonly config: DatabaseConfig,
    private readonly platform: Platform,
    private readonly report: (status: Status) => void,
  ) {}

  /** Never rejects. A failed start returns its error, which every later call then throws. */
  async start(restorePoint: RestorePoint): Promise<WatchedWorker | DatabaseError> {
    try {
      await this.#worker?.end()
      if (this.#closed) return CLOSED
      // Spawn the worker first, so that it boots while the engine loads.
      const worker = (this.#worker = new WatchedWorker(this.platform, this.report))
      const source = this.#engine ?? (await this.platform.load())
      const request = { type: 'start', engine: source, config: this.config, restorePoint } as const
      const { error, engine } = await (this.#engine ? worker.send(request) : worker.sendFirst(request))
      if (error?.kind === 'unavailable') throw new Error(error.message)
      if (error) throw new Error(`Postgres could not start (${error.message}). Try again, or reload the page.`)
      this.#engine = engine
      this.report({ is: 'ready' })
      return worker
    } catch (error) {
      if (this.#closed) return CLOSED
      void this.#worker?.end()
      const advice = error instanceof Error ? error.message : String(error)
      this.report({ is: 'failed', advice })
      return new DatabaseError('unavailable', advice)
    }
  }

  async close() {
    this.#closed = true
    await this.#worker?.end('unavailable', CLOSED.message)
  }
}

const CLOSED = new DatabaseError('unavailable', 'The database is closed.')
