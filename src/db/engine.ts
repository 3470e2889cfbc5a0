// The playground's own Postgres, as the code that started it sees it.
import type { Database, QueryOptions, Table } from './database.ts'
import type { DumpedTable, DumpStatement } from './run-dump.ts'
import type { UserTable } from './user-tables.ts'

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
