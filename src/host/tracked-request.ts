import { isJSONRPCResponse, type Transport } from '@modelcontextprotocol/client'
import type { Exchange } from './exchange.ts'
import { messageOf } from './failure.ts'
import { ON_SENT } from './recorded-transport.ts'
import type { WireLog } from './wire-log.ts'

/** How a request ended on the wire. */
export interface Ending {
  /** The last one, if the server asked for input on the way. Absent if nothing was sent. */
  exchange?: Exchange
  /** What its response frame parses to. */
  response?: unknown
  /** What the SDK threw. It is used only where the frames say nothing. */
  thrown?: string
}

/** Runs one of the SDK's requests and returns what crossed the wire for it. `send` must spread `tag` into its params. */
export async function trackRequest(
  wire: WireLog,
  transport: Transport,
  send: (tag: object) => Promise<unknown>,
): Promise<Ending> {
  let ending: Ending = {}
  const unsubscribe = wire.subscribe((exchange, response) => {
    if (!exchange || exchange.id !== ending.exchange?.id) return
    ending = { exchange, response: response ?? ending.response }
    // The SDKs wait on after a stream breaks, and ignore a malformed reply. This error ends their wait. It is not a
    // frame, so it is neither recorded nor shown.
    if (exchange.status === 'unanswered' || (response !== undefined && !isJSONRPCResponse(response)))
      transport.onmessage?.({ jsonrpc: '2.0', id: exchange.rpcId, error: { code: 0, message: 'No reply came.' } })
  })
  const thrown = await send({ [ON_SENT]: (exchange: Exchange) => (ending = { exchange }) }).then(() => {}, messageOf)
  unsubscribe()
  return { ...ending, thrown: thrown ?? undefined }
}
