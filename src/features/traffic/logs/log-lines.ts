import type { Secrets } from '../../../host/secrets.ts'
import type { LoggedCall } from '../../../playground/call-log.ts'
import type { LogFilter } from './store.ts'

export function filterCalls(calls: LoggedCall[], { server, tool, failed, search }: LogFilter) {
  const wanted = search.trim().toLowerCase()
  const wordsOf = (call: LoggedCall) =>
    [
      call.server,
      call.tool,
      call.userId,
      call.errorCode,
      call.reason,
      call.cause,
      call.traceId,
      ...call.spans.map(({ sql }) => sql),
    ]
      .join('\n')
      .toLowerCase()
  return calls.filter(
    (call) =>
      (!server || call.server === server) &&
      (!tool || call.tool === tool) &&
      !(failed && call.ok) &&
      (!wanted || wordsOf(call).includes(wanted)),
  )
}

/** Busiest first. A percentile is by nearest rank, so it is always the time of some real call. */
export function statsByTool(calls: LoggedCall[]) {
  const groups = new Map<string, { server: string; tool: string; errors: number; times: number[] }>()
  for (const { server, tool, ok, durationMs } of calls) {
    const group = groups.get(`${server} ${tool}`) ?? { server, tool, errors: 0, times: [] }
    groups.set(`${server} ${tool}`, group)
    group.times.push(durationMs)
    if (!ok) group.errors++
  }
  return Array.from(groups.values(), ({ times, ...group }) => {
    times.sort((a, b) => a - b)
    const percentile = (rank: number) => times[Math.ceil((rank * times.length) / 100) - 1] ?? 0
    return { ...group, calls: times.length, median: percentile(50), p95: percentile(95) }
  }).sort((a, b) => b.calls - a.calls)
}

/** Each line names its format, so that it still stands alone after a grep. */
export const toJsonLines = (calls: LoggedCall[], secrets: Secrets) =>
  secrets
    .omitFrom(calls, ['at', 'kind', 'server'])
    .map(({ id: _id, addedAt: _addedAt, ...call }) => ({ format: 'mcp-playground-log', version: 1, ...call }))
    .map((line) => `${JSON.stringify(line)}\n`)
    .join('')
