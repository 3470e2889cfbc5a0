import pg from 'pg'
import { DatabaseError, LIMITS, STOPPED, timedOut, type QueryOptions } from './database.ts'
import { BUSY } from './queue.ts'
import { toDatabaseError } from './wire-protocol.ts'

const CONNECTIONS = 10
/** Postgres's own `statement_timeout` gets this long to answer before the connection is given up. */
const GRACE_MS = 500
/** A further `@` or a `#` means that a password was cut short, and its rest would be quoted as a host or a name. */
const URL_SHAPE = /^postgres(ql)?:\/\/[^/?#]*([/?][^@#]*)?$/i
const BAD_URL =
  'The address must look like postgres://user:password@host:5432/database, with any @ / ? # or % in the password percent-encoded.'

export type Pool = ReturnType<typeof createPool>

/** No error from here quotes `url`, since it may hold a password. */
export function createPool(url: string) {
  const connectionString = url.trim()
  if (!URL_SHAPE.test(connectionString)) throw new DatabaseError('unavailable', BAD_URL)
  const pool = new pg.Pool({
    connectionString,
    max: CONNECTIONS,
    connectionTimeoutMillis: LIMITS.waitMs,
    keepAlive: true,
    allowExitOnIdle: true,
    fallback_application_name: 'mcp-server',
  })
  // Without a listener, these events would end the process. The pool drops a lost connection, and its statement fails by itself.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}))

  async function checkOut(signal?: AbortSignal) {
    if (signal?.aborted) throw new DatabaseError('stopped', STOPPED)
    if (pool.waitingCount >= LIMITS.waiting) throw new DatabaseError('busy', BUSY)
    try {
      return await pool.connect()
    } catch (error) {
      const { message, code } = error as NodeJS.ErrnoException
      if (code === 'ERR_INVALID_URL' || error instanceof URIError) throw new DatabaseError('unavailable', BAD_URL)
      if (message === 'timeout exceeded when trying to connect') throw new DatabaseError('busy', BUSY)
      throw new DatabaseError('unavailable', `Could not connect to PostgreSQL: ${message || code}.`, { code })
    }
  }

  /** Drops settings, locks, prepared statements and temporary tables. If that fails, the connection is closed. */
  async function giveBack(client: pg.PoolClient, committed: boolean) {
    const reset = watch(client, {}, async () => {
      if (!committed) await client.query('ROLLBACK')
      await client.query('DISCARD ALL')
    })
    client.release(
      await reset.then(
        () => false,
        () => true,
      ),
    )
  }

  return {
    /** Lends a connection to `work`, which begins a transaction. That is rolled back unless `work` calls `commit`. */
    async lend<T>(work: (client: pg.Client, commit: () => Promise<void>) => Promise<T>, signal?: AbortSignal) {
      const client = await checkOut(signal)
      let committed = false
      async function commit() {
        // Postgres answers the COMMIT of a failed transaction with ROLLBACK, and no error.
        committed = (await watch(client, {}, () => client.query('COMMIT'))).command === 'COMMIT'
        if (!committed) throw new DatabaseError('sql', 'A statement failed, so the transaction was rolled back.')
      }
      try {
        return await work(client as pg.PoolClient & pg.Client, commit)
      } finally {
        void giveBack(client, committed)
      }
    },
    close: () => pool.end(),
  }
}

/** Gives the connection up if `work` is aborted, takes too long or receives too much. Throws only DatabaseErrors. */
export function watch<T>(base: pg.ClientBase, options: QueryOptions, work: () => Promise<T>): Promise<T> {
  const { signal, statementMs = LIMITS.statementMs } = options
  if (signal?.aborted) return Promise.reject(new DatabaseError('stopped', STOPPED))
  const client = base as pg.Client
  const socket = client.connection.stream
  let reason: DatabaseError | undefined
  let bytesLeft = LIMITS.serverResultBytes

  function abandon(kind: DatabaseError['kind'], message: string) {
    if (!reason) cancelStatement(client)
    reason ??= new DatabaseError(kind, message)
    socket.destroy()
  }
  const stop = () => abandon('stopped', STOPPED)
  // Bytes are counted as they arrive, because a single cell can be a gigabyte.
  function count({ length }: Buffer) {
    if ((bytesLeft -= length) < 0)
      abandon('sql', `The result is larger than ${LIMITS.serverResultBytes / 1e6} MB. Add a LIMIT.`)
  }
  const timer = setTimeout(() => abandon('timeout', timedOut(statementMs)), statementMs + GRACE_MS)
  signal?.addEventListener('abort', stop)
  socket.on('data', count)

  return work()
    .catch((error: Error) => Promise.reject(reason ?? explain(error, statementMs)))
    .finally(() => {
      clearTimeout(timer)
      signal?.removeEventListener('abort', stop)
      socket.off('data', count)
    })
}

function explain(error: Error, statementMs: number) {
  if (error instanceof DatabaseError) return error
  // Class 57 is an intervention, such as a shutdown.
  if (error instanceof pg.DatabaseError && error.code === '57014')
    return new DatabaseError('timeout', timedOut(statementMs))
  if (error instanceof pg.DatabaseError && !error.code?.startsWith('57')) return toDatabaseError(error)
  return new DatabaseError('unavailable', `The connection to PostgreSQL was lost: ${error.message}.`)
}

/** The parts of `pg` that send a cancel request, which its types leave out. */
interface Canceller extends pg.Connection {
  connect(portOrPath: number | string, host?: string): void
  cancel(processID: number, secretKey: number): void
}

/** Postgres doesn't notice a closed socket while it computes. It has to be told, on a connection of its own. */
function cancelStatement(client: pg.Client) {
  const { host, port, processID, secretKey } = client as pg.Client & { processID: number; secretKey: number }
  const connection = new pg.Connection() as Canceller
  connection.on('error', () => {}).on('connect', () => connection.cancel(processID, secretKey))
  if (host.startsWith('/')) connection.connect(`${host}/.s.PGSQL.${port}`)
  else connection.connect(port, host)
  setTimeout(() => connection.stream.destroy(), LIMITS.statementMs).unref()
}
