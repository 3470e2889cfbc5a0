import type { Database } from './database.ts'

// A login can become any role that it is a member of, so all of those count.
const BYPASSES = `
  WITH reachable AS (SELECT * FROM pg_roles WHERE pg_has_role(session_user, oid, 'MEMBER'))
  SELECT * FROM (
    SELECT rolname AS role, CASE
        WHEN rolsuper THEN 'is a superuser'
        WHEN rolbypassrls THEN 'has BYPASSRLS'
        WHEN rolreplication THEN 'has REPLICATION'
        WHEN rolname IN ('pg_read_server_files', 'pg_write_server_files', 'pg_execute_server_program')
          THEN 'can reach the files of the server'
      END AS fault
    FROM reachable
    UNION ALL
    SELECT rolname, format('owns %s without FORCE ROW LEVEL SECURITY', t.oid::regclass)
    FROM reachable JOIN pg_class t ON t.relowner = reachable.oid WHERE relrowsecurity AND NOT relforcerowsecurity
  ) AS found WHERE fault IS NOT NULL ORDER BY role <> session_user, fault ~ '^owns' LIMIT 1`

const LOGIN = `
  SELECT session_user AS login, (SELECT pg_has_role(session_user, oid, 'MEMBER') FROM pg_roles WHERE rolname = $1) AS member`

/** Refuses a login that row-level security would not hold, or that can't become `role`. */
export async function checkLogin(db: Database, role?: string) {
  const [{ login, member } = { login: '', member: null }] = await db.query<{ login: string; member: boolean | null }>(
    LOGIN,
    [role],
  )
  const advice = role
    ? `Connect as a login of the server's own: CREATE ROLE mcp_server LOGIN PASSWORD '…' IN ROLE ${role};`
    : "Connect as a login of the server's own: CREATE ROLE mcp_server LOGIN PASSWORD '…'; then GRANT it USAGE on the schemas and SELECT on the tables that it may read."
  if (role && member === null) throw new Error(`There is no role "${role}". Run the migration first.`)

  const [bypass] = await db.query<{ role: string; fault: string }>(BYPASSES)
  if (bypass) {
    const who = bypass.role === login ? `"${login}"` : `"${login}" is a member of "${bypass.role}", which`
    throw new Error(`The role ${who} ${bypass.fault}, so it could bypass row-level security. ${advice}`)
  }
  if (role && !member) throw new Error(`The role "${login}" is not a member of "${role}". ${advice}`)
}

/** Refuses a table whose row-level security is off, or shows rows when there is no tenant. */
export async function checkTenantTables(db: Database, tables: string[]) {
  for (const table of tables) {
    const [found] = await db.query<{ active: boolean | null }>(
      'SELECT row_security_active(to_regclass($1)) AS active',
      [table],
    )
    if (found?.active === null) throw new Error(`There is no table ${table}. Run the migration first.`)
    if (!found?.active)
      throw new Error(
        `Row-level security is off for ${table}, so each tenant would see all rows. Run: ALTER TABLE ${table} ENABLE ROW LEVEL SECURITY;`,
      )
    if ((await db.query(`SELECT FROM ${table} LIMIT 1`)).length > 0)
      throw new Error(
        `A policy shows rows of ${table} to a caller with no tenant. Find it in pg_policies, and drop it or take this role out of it.`,
      )
  }
}
