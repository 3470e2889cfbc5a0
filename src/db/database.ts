/** The result of SQL that a caller wrote. Every cell is Postgres's own text, so no digit or time zone is lost. */
export interface Table {
  columns: { name: string; type: string }[]
  rows: (string | null)[][]
  truncated: boolean
}

export interface QueryOptions {
  /** Aborting ends the statement, even in the middle of an endless loop. */
  signal?: AbortSignal
  /** Who is asking, such as a session's id. Clients take turns, so that one can't keep the others waiting. */
  client?: string
  /** Row-level security shows this tenant's rows only, and none without a tenant. */
  tenant?: string
  /**
   * Set for a write that may use random() or now(). After a restart, its row changes are replayed instead of its SQL.
   */
  nondeterministic?: boolean
  /** The watchdog's limit for this statement, in place of `LIMITS.statementMs`. */
  statementMs?: number
  /** The statement reads no table, so the user's need not be loaded for it. */
  readsNoTable?: boolean
}

/** What a server may ask of a database. Calls made while it starts or restarts are queued. */
export interface Database {
  /** Runs one read-only statement from the server's own source, with parameters, under the server's role. */
  query<Row>(sql: string, params?: unknown[], options?: QueryOptions): Promise<Row[]>
  /** Like `query`, but it may change data. It is replayed after a restart, so it must be deterministic. */
  write<Row>(sql: string, params?: unknown[], options?: QueryOptions): Promise<Row[]>
  /** Runs one untrusted statement under the caller's role. It is read-only, rolled back, and truncated to LIMITS. */
  readOnly(sql: string, options?: QueryOptions): Promise<Table>
}

export const LIMITS = {
  sqlBytes: 64_000,
  rows: 500,
  resultBytes: 100_000,
  /** For `query` and `write`, whose results are refused instead of cut. */
  serverResultBytes: 10_000_000,
  statementMs: 5_000,
  /** Past any of these three, a statement is refused as `busy`. Waiting for Postgres to start is not counted. */
  waitingPerClient: 100,
  waiting: 1_000,
  waitMs: 15_000,
}

export const STOPPED = 'The statement was stopped.'
export const timedOut = (ms: number) => `The statement ran for more than ${ms / 1000} s, and was ended.`

export class DatabaseError extends Error {
  constructor(
    /**
     * `sql`: Postgres refused the statement. `busy`: the queue did. `unavailable`: Postgres could not start.
     * The other kinds restart it.
     */
    readonly kind: 'sql' | 'busy' | 'timeout' | 'stopped' | 'crashed' | 'unavailable',
    message: string,
    /** `position` counts characters of the caller's SQL, from 1, and `copyLine` the lines of a COPY's input. */
    readonly details: { code?: string; position?: number; hint?: string; detail?: string; copyLine?: number } = {},
  ) {
    super(message)
  }
}
