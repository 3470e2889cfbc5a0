import type { Verifier } from '../../servers/middleware/authenticate.ts'
import type { Observe } from '../../servers/middleware/log-calls.ts'
import { verifyToken as verifyDemoToken } from '../../servers/monsters/accounts.ts'

export { authenticate } from '../../servers/middleware/authenticate.ts'
export { authorize } from '../../servers/middleware/authorize.ts'
export { hideErrors } from '../../servers/middleware/hide-errors.ts'
export { idempotent } from '../../servers/middleware/idempotent.ts'
export { logCalls } from '../../servers/middleware/log-calls.ts'
export { rateLimit } from '../../servers/middleware/rate-limit.ts'
export { mask, redact } from '../../servers/middleware/redact.ts'
export { scopedDb, scopeToTenant } from '../../servers/middleware/scope-to-tenant.ts'
export { validate } from '../../servers/middleware/validate.ts'
export { ACCOUNTS } from '../../servers/monsters/accounts.ts'
export { refuse } from '../../servers/results.ts'
export { addGuards, traced, type Middleware } from '../../servers/trace.ts'

/** For `logCalls(log)`. Under Node it writes to stderr; in the page it reaches the Logs tab. */
export const log: Observe = (entry) => console.error(JSON.stringify(entry))

/** Takes the demo tokens. For trying out more users, `demo-viewer.kim` is the viewer kim, of the tenant kim. */
export const verifyToken: Verifier = async (token) => {
  const [, demo = token, name] = /^(.+)\.(\w+)$/.exec(token) ?? []
  const auth = await verifyDemoToken(demo)
  return auth && name ? { ...auth, token, extra: { sub: name, tenant: name } } : auth
}
