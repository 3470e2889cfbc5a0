import type { McpRequest, Reply } from '../../host/request.ts'
import { connectionTo } from '../connections/store.ts'
import { serverOf, useExplore } from './store.ts'
import { toolErrorDetails } from '../../host/primitives.ts'

export const BURST_CALLS = 70

export type BurstResult = { is: 'served' | 'failed' } | { is: 'refused'; retryAt: number }

function resultOf(reply: Reply): BurstResult {
  if (reply.is !== 'tool') return { is: 'failed' }
  const { code, retryAfterMs } = toolErrorDetails(reply.result)
  if (code === 'rate_limited') return { is: 'refused', retryAt: Date.now() + Number(retryAfterMs) }
  return { is: reply.result.isError ? 'failed' : 'served' }
}

/** Sends one call to Explore's server over and over, each as soon as the last is answered. */
export async function burst(ask: McpRequest, signal: AbortSignal, onResult: (result: BurstResult) => void) {
  const connection = await connectionTo(serverOf(useExplore.getState()))
  for (let sent = 0; sent < BURST_CALLS; sent++) {
    const reply = await connection.request(ask, { signal })
    if (signal.aborted) return
    onResult(resultOf(reply))
  }
}
