import { PGlite } from '@electric-sql/pglite'

const SETTINGS = [
  // At each start, Postgres clears its shared memory and tests how many files it can open. Low limits make that quick.
  'shared_buffers=4MB',
  'max_connections=10',
  'autovacuum_worker_slots=1',
  'max_wal_senders=0',
  'max_files_per_process=128',
  // Rows copied into a new table then skip the write-ahead log.
  'wal_level=minimal',
  // A recycled log segment keeps its old bytes, which would make the snapshot larger.
  'wal_recycle=off',
  'min_wal_size=2MB',
  'max_wal_size=8MB',
]

/** Settings given at the start are the ones that `RESET ALL` goes back to. */
export function startParams(searchPath: string[]) {
  const settings = [`search_path=${searchPath.join()}`, ...SETTINGS]
  return [...PGlite.defaultStartParams, ...settings.flatMap((setting) => ['-c', setting])]
}
