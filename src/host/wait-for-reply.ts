import { isJSONRPCRequest } from '@modelcontextprotocol/client'
import { parseOrKeep } from './channel.ts'
import type { Exchange } from './exchange.ts'
import type { WireLog } from './wire-log.ts'

/** How long to wait for a reply to a valid request, and to any other frame. */
const WAIT_MS = { other: 300, request: 30_000 }

/** Resolves with the exchange when it is answered or fails, or when the wait times out. */
export function waitForReply(wire: WireLog, sent: Exchange): Promise<Exchange> {
  const expectsReply = isJSONRPCRequest(parseOrKeep(sent.request.text))
  const current = () => wire.get(sent.id) ?? sent
  const isSettled = ({ status, response, http }: Exchange) =>
    response !== undefined || status === 'http-error' || http?.status === 202 || (expectsReply && status !== 'waiting')

  return new Promise((resolve) => {
    const timer = setTimeout(
      () => {
        if (current().status === 'waiting') wire.amend(sent.id, { status: 'unanswered' })
        finish()
      },
      expectsReply ? WAIT_MS.request : WAIT_MS.other,
    )
    const check = () => isSettled(current()) && finish()
    const unsubscribe = wire.subscribe(check)
    function finish() {
      clearTimeout(timer)
      unsubscribe()
      resolve(current())
    }
    check()
  })
}
