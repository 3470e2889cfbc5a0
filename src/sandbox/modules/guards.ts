import type { Observe } from '../../servers/middleware/log-calls.ts'

export { authenticate } from '../../servers/middleware/authenticate.ts'
export { authorize } from '../../servers/middleware/authorize.ts'
export { hideErrors } from '../../servers/middleware/hide-errors.ts'
export { idempotent } from '../../servers/middleware/idempotent.ts'
export { logCalls } from '../../servers/middleware/log-calls.ts'
export { rateLimit } from '../../servers/middleware/rate-limit.ts'
export { mask, redact } from '../../servers/middleware/redact.ts'
export { scopedDb, scopeToTenant } from '../../servers/middleware/scope-to-tenant.ts'
export { validate } from '../../servers/middleware/validate.ts'
export { ACCOUNTS, verifyDemoToken as verifyToken } from '../../servers/monsters/accounts.ts'
export { refuse } from '../../servers/results.ts'
export { addGuards, traced, type Middleware } from '../../servers/trace.ts'

/** For `logCalls(log)`. Under Node it writes to stderr; in the page it reaches the Logs tab. */
export const log: Observe = (entry) => console.error(JSON.stringify(entry))
