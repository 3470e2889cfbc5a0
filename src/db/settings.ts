import { PGlite } from '@electric-sql/pglite'

const SETTINGS = [
  'search_path=ragmonsters,field,public',
  'shared_buffers=8MB',
  // A recycled log segment keeps its old bytes, which would travel in the snapshot.
  'wal_recycle=off',
  'min_wal_size=2MB',
  'max_wal_size=8MB',
]

/** Settings given at the start are the ones that `RESET ALL` goes back to. */
export const START_PARAMS = [...PGlite.defaultStartParams, ...SETTINGS.flatMap((setting) => ['-c', setting])]
