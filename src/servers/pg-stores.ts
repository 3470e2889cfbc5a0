// Idempotency keys and rate limits in PostgreSQL, so that several instances of a server act as one.
import { DatabaseError } from '../db/database.ts'
import type { PgDatabase } from '../db/pg.ts'
import type { Attempt, KeyStore } from './middleware/idempotent.ts'
import type { RateStore } from './middleware/rate-limit.ts'

/** The stored answers are every tenant's, so row-level security keeps them from a tool's SQL and from a caller's. */
const OWN = { tenant: '(guards)' }
const KEYS_KEPT = '24 hours'
const PRUNE_EVERY_MS = 60_000

/** The stores' part of a migration. `role` is the server's. */
export const guardTables = (role: string) => `
CREATE SCHEMA mcp_guards;
CREATE TABLE mcp_guards.idempotency_keys (
  key bytea PRIMARY KEY,
  fingerprint text NOT NULL,
  result json,
  used_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON mcp_guards.idempotency_keys (used_at);
-- Unlogged, so that no call waits for the disk. A crash of Postgres forgets one minute's counts.
CREATE UNLOGGED TABLE mcp_guards.rate_windows (
  key text PRIMARY KEY,
  calls timestamptz[] NOT NULL DEFAULT '{}',
  used_at timestamptz NOT NULL DEFAULT now()
);

CREATE FUNCTION mcp_guards.take(keys text[], maxima integer[]) RETURNS integer[] LANGUAGE plpgsql AS $$
DECLARE waits integer[];
BEGIN
  -- This locks each window, always in the same order, and drops the calls that have left it.
  INSERT INTO mcp_guards.rate_windows AS w (key) SELECT unnest(keys) ORDER BY 1
  ON CONFLICT (key) DO UPDATE SET used_at = now(),
    calls = ARRAY(SELECT at FROM unnest(w.calls) at WHERE at > clock_timestamp() - interval '1 minute' ORDER BY at);

  SELECT array_agg(CASE WHEN cardinality(calls) < maximum THEN 0
    ELSE greatest(1, 60000 - 1000 * extract(epoch FROM clock_timestamp() - coalesce(calls[1], now()))) END ORDER BY place)
  INTO waits FROM unnest(keys, maxima) WITH ORDINALITY AS budget(key, maximum, place) JOIN mcp_guards.rate_windows USING (key);

  IF 0 = ALL (waits) THEN
    UPDATE mcp_guards.rate_windows SET calls = calls || clock_timestamp() WHERE key = ANY (keys);
  END IF;
  RETURN waits;
END $$;

GRANT USAGE ON SCHEMA mcp_guards TO ${role};
GRANT EXECUTE ON FUNCTION mcp_guards.take TO ${role};
GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA mcp_guards TO ${role};
${['idempotency_keys', 'rate_windows']
  .map(
    (table) => `ALTER TABLE mcp_guards.${table} ENABLE ROW LEVEL SECURITY;
CREATE POLICY guards_only ON mcp_guards.${table} TO ${role} USING (current_setting('app.tenant', true) = '${OWN.tenant}');`,
  )
  .join('\n')}
`

/** A key can be longer than an index allows. */
const KEY = "sha256(convert_to($1, 'UTF8'))"
// While another transaction holds the key, this waits. Then it returns that one's answer, or takes the key over.
const CLAIM = `
INSERT INTO mcp_guards.idempotency_keys (key, fingerprint) VALUES (${KEY}, $2)
ON CONFLICT (key) DO UPDATE SET key = excluded.key RETURNING fingerprint, result`
const SAVE = `UPDATE mcp_guards.idempotency_keys SET result = $2 WHERE key = ${KEY}`

/** The key, the tool's writes to `db` and its answer commit together, so a crash leaves all of them or none. */
export function pgKeyStore(db: PgDatabase): KeyStore {
  const prune = pruner(db, 'idempotency_keys', KEYS_KEPT)
  return {
    transaction: (work, keep) => prune().then(() => db.transaction(work, keep)),
    async claim(key, attempt) {
      try {
        const [held] = await db.write<Attempt>(CLAIM, [key, attempt.fingerprint], OWN)
        return held?.result ? held : undefined
      } catch (error) {
        // An attempt with no result tells the caller that the first call is still running.
        if (error instanceof DatabaseError && error.kind === 'timeout') return attempt
        throw error
      }
    },
    save: (key, { result }) => db.write(SAVE, [key, result], OWN),
    // The rollback frees the key.
    release() {},
  }
}

/** Uses the database's clock, since those of the instances may differ. */
export function pgRateStore(db: PgDatabase): RateStore {
  const prune = pruner(db, 'rate_windows', '2 minutes')
  return {
    async take(budgets) {
      await prune()
      const params = [budgets.map(({ key }) => key), budgets.map(({ max }) => max)]
      const [taken] = await db.write<{ waits: number[] }>('SELECT mcp_guards.take($1, $2) AS waits', params, OWN)
      return taken!.waits
    },
  }
}

/** Deletes a batch of old rows, once a minute or until none is left. A call sets it off, so there is no timer. */
function pruner(db: PgDatabase, table: string, age: string) {
  const batch = 1_000
  const sql = `
    DELETE FROM mcp_guards.${table} WHERE key IN (
      SELECT key FROM mcp_guards.${table} WHERE used_at < now() - $1::interval LIMIT ${batch} FOR UPDATE SKIP LOCKED
    ) RETURNING 1`
  let due = 0
  return async () => {
    if (Date.now() < due) return
    due = Date.now() + PRUNE_EVERY_MS
    if ((await db.write(sql, [age], OWN)).length === batch) due = 0
  }
}
