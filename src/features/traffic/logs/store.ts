import { useSyncExternalStore } from 'react'
import { create } from 'zustand'
import type { LoggedCall } from '../../../playground/call-log.ts'
import { logs, wire } from '../../engines.ts'
import { setPanel, setTab, showExchange } from '../store.ts'

const NO_LOG_FILTER = { server: '', tool: '', failed: false, search: '' }
export type LogFilter = typeof NO_LOG_FILTER
export const useLogFilter = create<LogFilter>(() => NO_LOG_FILTER)

function subscribe(changed: () => void) {
  let frame = 0
  const stop = logs.subscribe(() => {
    cancelAnimationFrame(frame)
    frame = requestAnimationFrame(changed)
  })
  return () => {
    stop()
    cancelAnimationFrame(frame)
  }
}

/** Renders again when the log changes, at most once for each paint. With no view mounted, nothing listens. */
export const useLogChanges = () => useSyncExternalStore(subscribe, () => logs.totals.changes)

export function showLogsOf(server: string) {
  useLogFilter.setState({ ...NO_LOG_FILTER, server })
  setPanel('logs')
}

/** Opens the exchange that a log line is about. False if Traffic no longer holds it. */
export function showExchangeOf(call: LoggedCall): boolean {
  const exchange = wire.all().findLast((each) => each.rpcId === call.requestId && logs.of(each).includes(call))
  if (!exchange) return false
  setTab('insideTab')
  showExchange(exchange.id)
  return true
}
