import { PGlite } from '@electric-sql/pglite'

const SETTINGS = [
  'search_path=ragmonsters,field,public',
  // Each start clears the shared memory, and counts how many files it may open. One session needs little of either.
  'shared_buffers=4MB',
  'max_connections=10',
  'autovacuum_worker_slots=1',
  'max_wal_senders=0',
  'max_files_per_process=128',
  // A recycled log segment keeps its old bytes, which would travel in the snapshot.
  'wal_recycle=off',
  'min_wal_size=2MB',
  'max_wal_size=8MB',
]

/** Settings given at the start are the ones that `RESET ALL` goes back to. */
export const START_PARAMS = [...PGlite.defaultStartParams, ...SETTINGS.flatMap((setting) => ['-c', setting])]
