import type { DatabaseError, Status } from './database.ts'

export type Bytes = Uint8Array<ArrayBuffer>

/** Postgres as it is shipped, each part packed with Zstandard. */
export interface Download {
  wasm: Bytes
  /** Postgres's installation folder, in Emscripten's format. */
  files: Bytes
  /** A tar of the data folder. */
  snapshot: Bytes
}

/** Where each part is, and its size. */
export type Assets = Record<keyof Download, { url: string; bytes: number }>

/** The first worker compiles the WebAssembly. Keeping its work makes a restart cheap. */
export type Engine = Omit<Download, 'wasm'> & { wasm: Bytes | WebAssembly.Module }

export interface Statement {
  do: 'query' | 'write' | 'readOnly' | 'unguarded'
  sql: string
  params?: unknown[]
  tenant?: string
  unrepeatable?: boolean
}

/** What a new worker needs to hold the same data as the last: a snapshot, and the writes made since. */
export interface Contents {
  /** A plain tar of the data folder. Absent while the downloaded snapshot still serves. */
  snapshot?: Bytes
  journal: Statement[]
}

export type Request<Source = Engine | { assets: Assets }> =
  Statement | { do: 'start'; engine: Source; contents: Contents }

export interface Reply {
  value?: unknown
  /** What to journal in place of an unrepeatable write. */
  effect?: Statement[]
  error?: Pick<DatabaseError, 'kind' | 'message' | 'details'>
  /** The data as it is now, when `unguarded` committed something. It may have done so before an error. */
  snapshot?: Bytes
  /** The compiled engine, after a start. */
  engine?: Engine
  /** News of a start that is under way. The reply itself is still to come. */
  status?: Status
  /** The worker has grown large, and WebAssembly never gives memory back. */
  bloated?: boolean
}

/** A worker of the browser or of Node. It answers each request with one reply. */
export interface Thread {
  post(request: Request): void
  end(): unknown
}

export interface Platform {
  /** The engine, or where the worker can download it. */
  load(): Promise<Download | { assets: Assets }>
  spawn(onReply: (reply: Reply) => void, onCrash: (reason: string) => void): Thread
}
