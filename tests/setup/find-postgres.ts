import { PG_BIN } from './pg-cluster.ts'

const MISSING = 'PostgreSQL is not installed. Install it (apt install postgresql), or put its initdb on the PATH.'

/** Says when the tests on a real PostgreSQL are skipped. With REQUIRE_POSTGRES, that is a failure. */
export default function setup() {
  if (PG_BIN) return undefined
  if (process.env.REQUIRE_POSTGRES) throw new Error(MISSING)
  return () => console.warn(`\nSKIPPED: the tests that need a real server. ${MISSING}\n`)
}
