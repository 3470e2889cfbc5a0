import type { MemoryLimits } from './memory.ts'

/** What the engine has to know about the schema that it serves. Names go into SQL as they are written here. */
export interface DatabaseConfig {
  searchPath: string[]
  /** The set-up SQL creates these roles and grants their privileges. */
  roles: {
    /** Runs `query` and `write`. Its row-level security policies can read the tenant from the setting `app.tenant`. */
    server: string
    /** Runs `readOnly`. */
    caller: string
  }
  /** Every table that the server's role can change. After a nondeterministic write, these are checked for changes. */
  writableTables: { name: string; primaryKey: string }[]
  /** Schemas of the snapshot to drop at each start. */
  withoutSchemas?: string[]
  /** Raise these for larger tables. */
  memory?: MemoryLimits
  /**
   * A typical query.
   * Browsers compile each function of the engine on first use, so running one early speeds up the rest.
   */
  warmUp?: { sql: string; params?: unknown[] }
}

/** How to fill an empty database. */
export interface DatabaseSetup {
  /** SQL that creates the tables. */
  beforeRows: string
  /** The rows of each table, by column name. The tables are in an order that satisfies the foreign keys. */
  rows: Record<string, object[]>
  /** SQL that creates the indexes, roles and policies. */
  afterRows: string
}
