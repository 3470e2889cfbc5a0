import type { DumpedTable, DumpStatement } from './run-dump.ts'
import type { UserTable } from './user-tables.ts'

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

export type Status =
  | { is: 'loading'; received: number; total: number }
  | { is: 'starting' }
  | { is: 'ready' }
  | { is: 'failed'; advice: string }

/** The running engine: a `Database`, plus the controls for the code that started it. */
export interface Postgres extends Database {
  /** Runs any number of statements as the superuser, after `BEGIN TRANSACTION READ ONLY`. Returns the last result. */
  unguarded(sql: string, options?: QueryOptions): Promise<Table>
  /** `changed` is true from the moment that `unguarded` commits something until the next reset. */
  readonly state: { status: Status; changed: boolean; userTables?: UserTable[] }
  /**
   * Called whenever `state` is replaced, as it is after each change by `unguarded`. Returns an unsubscribe function.
   */
  subscribe(listener: () => void): () => void
  /**
   * Replaces the user's tables, all or none. They outlast a reset, and are absent during a `borrow`.
   * Statements sent after this call wait for it.
   */
  setUserTables(tables: UserTable[] | Promise<UserTable[]>): Promise<void>
  /** Gives the tables that a dump makes. It runs in a worker that is then thrown away, so it changes nothing. */
  runDump(statements: DumpStatement[], options?: QueryOptions): Promise<DumpedTable[]>
  /** Restores the initial data. After a failed start, this tries again. */
  reset(): Promise<void>
  /** Runs an experiment on the initial data, then restores the data that was there before, even if it throws. */
  borrow<T>(experiment: () => Promise<T>): Promise<T>
  close(): Promise<void>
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
