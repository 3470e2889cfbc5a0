/** The answer to SQL that a caller wrote. Every cell is Postgres's own text, so no digit or time zone is lost. */
export interface Table {
  columns: { name: string; type: string }[]
  rows: (string | null)[][]
  truncated: boolean
}

export interface QueryOptions {
  /** Aborting ends the statement, even in the middle of an endless loop. */
  signal?: AbortSignal
  /** Row-level security shows this tenant's rows only, and none without a tenant. */
  tenant?: string
  /** For a write that may not come out the same twice: a restart then replays its effect instead of its text. */
  unrepeatable?: boolean
}

/** What a server may ask of Postgres. Calls made while it starts or restarts wait their turn. */
export interface Database {
  /** One read-only statement from the server's own source, with parameters, under the role `app`. */
  query<Row>(sql: string, params?: unknown[], options?: QueryOptions): Promise<Row[]>
  /** The same for a change. It is replayed after a restart, so its outcome must follow from its parameters. */
  write<Row>(sql: string, params?: unknown[], options?: QueryOptions): Promise<Row[]>
  /** One statement from a stranger: read-only, under the role `reader`, cut to LIMITS, leaving nothing behind. */
  readOnly(sql: string, options?: QueryOptions): Promise<Table>
}

export type Status =
  | { is: 'loading'; received: number; total: number }
  | { is: 'starting' }
  | { is: 'ready' }
  | { is: 'failed'; advice: string }

/** The running engine, as its owner sees it. */
export interface Postgres extends Database {
  /** Any number of statements as the superuser, after `BEGIN TRANSACTION READ ONLY`. Gives the last result. */
  unguarded(sql: string, options?: QueryOptions): Promise<Table>
  /** `changed` is true from the moment that `unguarded` commits something until the next reset. */
  readonly state: { status: Status; changed: boolean }
  /** Called whenever `state` is replaced, as it is after each change by `unguarded`. Returns the way to unsubscribe. */
  subscribe(listener: () => void): () => void
  /** Back to the snapshot. After a failed start, this tries again. */
  reset(): Promise<void>
  /** Runs an experiment on the snapshot's data, then puts back all that was there before, even if it throws. */
  borrow<T>(experiment: () => Promise<T>): Promise<T>
  close(): Promise<void>
}

export const LIMITS = { sqlBytes: 64_000, rows: 500, resultBytes: 100_000, statementMs: 5_000 }

export class DatabaseError extends Error {
  constructor(
    /** `sql`: Postgres refused the statement. `unavailable`: it could not start. The rest ended in a restart. */
    readonly kind: 'sql' | 'timeout' | 'stopped' | 'crashed' | 'unavailable',
    message: string,
    /** `position` counts characters of the caller's SQL, from 1. */
    readonly details: { code?: string; position?: number; hint?: string; detail?: string } = {},
  ) {
    super(message)
  }
}
