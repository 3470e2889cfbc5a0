import type { Guard } from '../toolkit/guard.ts'
import { refuse, type Caller } from '../toolkit/tool.ts'

/** Identity comes from the connection's token, never from an argument: a model can be talked into any argument. */
export const authenticate =
  (accounts: ReadonlyMap<string, Caller>): Guard =>
  (call, next) => {
    if (call.token === undefined) return next()
    const caller = accounts.get(call.token)
    // A wrong token does not fall back to a guest, or nobody would notice that it had expired.
    if (!caller)
      return refuse('unauthenticated', 'This token is not valid. Connect with another, or with none as a guest.')
    call.caller = caller
    return next()
  }
