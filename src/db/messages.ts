import type { DatabaseConfig } from './config.ts'
import type { DatabaseError } from './database.ts'
import type { Status } from './engine.ts'
import type { DumpStatement } from './run-dump.ts'
import type { UserTable } from './user-tables.ts'

export type Bytes = Uint8Array<ArrayBuffer>

/** Postgres as it is shipped, each part compressed with Zstandard. */
export interface Download {
  wasm: Bytes
  /** Postgres's installation folder, in Emscripten's format. */
  files: Bytes
  /** A tar of the data folder. */
  snapshot: Bytes
}

/** The URL and size of each part. */
export type Assets = Record<keyof Download, { url: string; bytes: number }>

/** The first worker compiles the WebAssembly. Reusing the compiled module makes a restart quick. */
export type Engine = Omit<Download, 'wasm'> & { wasm: Bytes | WebAssembly.Module }

export interface Statement {
  type: 'query' | 'write' | 'readOnly' | 'unguarded'
  sql: string
  params?: unknown[]
  tenant?: string
  nondeterministic?: boolean
  statementMs?: number
}

/** Work on a user's files. */
export type BulkWork = { statementMs: number } & (
  { type: 'load'; drop: string[]; add: UserTable[] } | { type: 'dump'; statements: DumpStatement[] }
)

/** What a new worker needs to hold the same data as the last: a snapshot, and the writes made since. */
export interface RestorePoint {
  /** A plain tar of the data folder. If absent, the downloaded snapshot is used. */
  snapshot?: Bytes
  /** The user's tables that the snapshot holds. */
  userTables?: UserTable[]
  journal: Statement[]
}

export type Request<Source = Engine | { assets: Assets }> =
  Statement | BulkWork | { type: 'start'; engine: Source; config: DatabaseConfig; restorePoint: RestorePoint }

export interface Reply {
  value?: unknown
  /** The statements to journal in place of a nondeterministic write. */
  replay?: Statement[]
  error?: Pick<DatabaseError, 'kind' | 'message' | 'details'>
  /** A new snapshot, if `unguarded` committed something. A reply can have both this and an error. */
  snapshot?: Bytes
  /** The compiled engine, after a start. */
  engine?: Engine
  /** Progress of a start. The final reply follows later. */
  status?: Status
  /** The statement took a lot of memory, which only ending the worker frees. */
  needsRestart?: boolean
}

/** A web worker or a Node worker thread. It answers each request with one reply. */
export interface Thread {
  post(request: Request): void
  end(): unknown
}

export interface Platform {
  /** The engine, or where the worker can download it. */
  load(): Promise<Download | { assets: Assets }>
  spawn(onReply: (reply: Reply) => void, onCrash: (reason: string) => void): Thread
}
