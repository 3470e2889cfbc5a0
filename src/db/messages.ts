import type { DatabaseError } from './database.ts'

/** All that a worker needs to start. It is kept after the download, which makes a restart cheap. */
export interface Engine {
  wasm: WebAssembly.Module
  /** Postgres's installation folder, in Emscripten's format. */
  files: Uint8Array<ArrayBuffer>
  /** A tar of the data folder. */
  snapshot: Uint8Array<ArrayBuffer>
}

export interface Statement {
  do: 'query' | 'write' | 'readOnly' | 'unguarded'
  sql: string
  params?: unknown[]
  tenant?: string
}

export type Request = Statement | { do: 'start'; engine: Engine; journal: Statement[] }

export interface Reply {
  value?: unknown
  error?: Pick<DatabaseError, 'kind' | 'message' | 'details'>
  /** The data as it is now, when `unguarded` committed something. It may have done so before an error. */
  snapshot?: Engine['snapshot']
  /** The worker has grown large, and WebAssembly never gives memory back. */
  bloated?: boolean
}

/** A worker of the browser or of Node. It answers each request with one reply. */
export interface Thread {
  post(request: Request): void
  end(): unknown
}

export interface Platform {
  load(onProgress: (received: number, total: number) => void): Promise<Engine>
  spawn(onReply: (reply: Reply) => void, onCrash: (reason: string) => void): Thread
}
