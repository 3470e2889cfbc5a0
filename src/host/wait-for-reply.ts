import { isJSONRPCRequest } from '@modelcontextprotocol/client'
import { parseOrKeep } from './channel.ts'
import type { Exchange } from './exchange.ts'
import type { WireLog } from './wire-log.ts'

/** How long to listen after a frame that is owed no reply, and after one that is. */
const WAIT_MS = { other: 300, request: 30_000 }

/** The exchange as it stands once it is answered, or once nothing more is likely to come. */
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
