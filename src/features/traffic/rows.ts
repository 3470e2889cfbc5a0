import type { Exchange } from '../../host/exchange.ts'
import type { ReadonlyWireLog } from '../../host/recording.ts'

export interface Filter {
  /** Empty for every server. */
  server: string
  show: keyof typeof SHOWS
  search: string
}

export const NO_FILTER: Filter = { server: '', show: 'all', search: '' }

/** Whether this is a stream that one side closed. No reply was due, so it is not an error. */
export const isClosedStream = ({ status, method, http, oauth }: Exchange) =>
  status === 'unanswered' &&
  !oauth &&
  (method === 'subscriptions/listen' || (http?.method === 'GET' && http.status === 200))

const SHOWS = {
  all: () => true,
  actions: ({ method }: Exchange) => ['tools/call', 'resources/read', 'prompts/get'].includes(method),
  notifications: ({ kind }: Exchange) => kind === 'notification',
  errors: (exchange: Exchange) =>
    exchange.status.endsWith('-error') || (exchange.status === 'unanswered' && !isClosedStream(exchange)),
  pinned: ({ id }: Exchange, wire: ReadonlyWireLog) => wire.pinned.has(id),
}

export const isAction = SHOWS.actions

/** The ids of the exchanges that pass a filter, oldest first. A new frame costs one test, however long the log is. */
export function createRows(wire: ReadonlyWireLog, { server, show, search }: Filter) {
  const pattern = patternOf(search)
  const passes = (exchange: Exchange) =>
    (!server || exchange.server === server) &&
    SHOWS[show](exchange, wire) &&
    (!pattern ||
      [exchange.method, exchange.oauth && 'OAuth', exchange.request.text, exchange.response?.text].some(
        (text) => text && pattern.test(text),
      ))
  const ids = wire
    .all()
    .filter(passes)
    .map(({ id }) => id)

  function update(changed: Exchange) {
    const place = ids.findLastIndex((id) => id < changed.id) + 1
    ids.splice(place, ids[place] === changed.id ? 1 : 0, ...(passes(changed) ? [changed.id] : []))

    // Remove ids that the log has dropped. It drops the oldest first, except for pinned exchanges, those that
    // wait for a reply and the one just changed.
    for (let index = 0, id; (id = ids[index]);) {
      if (!wire.get(id)) ids.splice(index, 1)
      else if (wire.pinned.has(id) || wire.get(id)?.status === 'waiting' || id === changed.id) index++
      else break
    }
  }

  return { ids: ids as readonly number[], update }
}

/** Matches text as it is displayed, where quotes inside a string are unescaped and a colon is followed by a space. */
function patternOf(search: string): RegExp | undefined {
  const source = search
    .trim()
    .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
    .replaceAll('"', '\\\\?"')
    .replace(/([:,])\s+/g, '$1\\s*')
  return source ? new RegExp(source, 'i') : undefined
}
