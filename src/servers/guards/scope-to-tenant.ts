import type { Guard } from '../toolkit/guard.ts'

/**
 * Hands the tool a database that is bound to the caller's tenant. Postgres's row-level security does the filtering,
 * so a tool that forgets a WHERE leaks nothing, and without this guard a tool sees no tenant's rows at all.
 */
export const scopeToTenant: Guard = (call, next) => {
  const { db, caller, tool, policy } = call
  const { tenant } = caller
  call.db = {
    query: (sql, params) => db.query(sql, params, { tenant }),
    write: (sql, params) => db.write(sql, params, { tenant }),
    readOnly: () => Promise.reject(new Error("A caller's own SQL can't be held to one tenant.")),
  }
  if (tool.role && tenant) policy.push(`Scoped to the tenant "${tenant}".`)
  return next()
}
