import type { Observe } from '../../servers/guards/log-calls.ts'

export { authenticate } from '../../servers/guards/authenticate.ts'
export { authorize } from '../../servers/guards/authorize.ts'
export { hideErrors } from '../../servers/guards/hide-errors.ts'
export { idempotent } from '../../servers/guards/idempotent.ts'
export { logCalls } from '../../servers/guards/log-calls.ts'
export { rateLimit } from '../../servers/guards/rate-limit.ts'
export { mask, redact } from '../../servers/guards/redact.ts'
export { scopeToTenant } from '../../servers/guards/scope-to-tenant.ts'
export { validate } from '../../servers/guards/validate.ts'
export { ACCOUNTS } from '../../servers/monsters/accounts.ts'
export { digest } from '../../servers/toolkit/digest.ts'
export { envelope, pageOf } from '../../servers/toolkit/envelope.ts'
export type { Call, Guard } from '../../servers/toolkit/guard.ts'
export { serveTools } from '../../servers/toolkit/serve-tools.ts'
export { answer, defineTool, GUEST, READS, refuse, ROLES } from '../../servers/toolkit/tool.ts'
export type { Caller, Outcome, Tool } from '../../servers/toolkit/tool.ts'

/** For `logCalls(log)`. Under Node it writes to stderr; in the page it reaches the Logs tab. */
export const log: Observe = (entry) => console.error(JSON.stringify(entry))
