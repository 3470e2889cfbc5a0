import { create } from 'zustand'
import type { Exchange } from '../../host/exchange.ts'
import type { ReadonlyWireLog } from '../../host/recording.ts'
import { createRows, type Filter, isAction, NO_FILTER } from './rows.ts'
import type { ExchangeTab } from '../../ui/labels.ts'

/** However many frames arrive in this time, the views hear of them once. A quick call's result is painted by then. */
const GATHER_MS = 50

interface Traffic {
  /** A new wrapper for each change: the ids inside are edited in place, since a copy would grow with the log. */
  shown: { ids: readonly number[] }
  filter: Filter
  servers: string[]
  panel: 'wire' | 'logs' | 'recording'
  selected?: number
  /** The tab of the detail that the user chose, if any. */
  tab?: ExchangeTab
  /** What the selected exchange is compared with. */
  baseline?: Exchange
}

export type TrafficView = ReturnType<typeof createTrafficView>

/** What is filtered, selected and compared in one log. */
export function createTrafficView(wire: ReadonlyWireLog, { live }: { live: boolean }) {
  let rows = createRows(wire, NO_FILTER)
  let due: ReturnType<typeof setTimeout> | undefined
  /** An action or a 401 opens by itself only if it began after the last one that did, and after the user's last pick. */
  let opensAfter = 0
  let opening: number | undefined
  const servers = new Set(wire.all().map(({ server }) => server))

  const useTraffic = create<Traffic>(() => ({
    shown: { ids: rows.ids },
    filter: NO_FILTER,
    panel: 'wire',
    servers: [...servers],
  }))

  function publish() {
    clearTimeout(due)
    due = undefined
    useTraffic.setState(({ selected }) => ({
      shown: { ids: rows.ids },
      servers: [...servers],
      selected: opening ?? selected,
    }))
    opening = undefined
  }

  wire.subscribe((changed) => {
    if (!changed) return setFilter({})
    rows.update(changed)
    servers.add(changed.server)
    const notable = isAction(changed) || changed.http?.status === 401
    if (changed.id > opensAfter && changed.status !== 'waiting' && notable) opening = opensAfter = changed.id
    due ??= setTimeout(publish, GATHER_MS)
  })

  function setFilter(change: Partial<Filter>) {
    const filter = { ...useTraffic.getState().filter, ...change }
    rows = createRows(wire, filter)
    useTraffic.setState({ filter })
    publish()
  }

  const clearFilter = () => setFilter(NO_FILTER)

  /** Opens an exchange in Traffic, and lifts a filter that would hide it. */
  function showExchange(id: number) {
    setPanel('wire')
    opening = id
    opensAfter = wire.totals.lastId
    if (rows.ids.includes(id)) publish()
    else clearFilter()
  }

  const setPanel = (panel: Traffic['panel']) => useTraffic.setState({ panel })
  const setTab = (tab?: ExchangeTab) => useTraffic.setState({ tab })
  const setBaseline = (baseline?: Exchange) => useTraffic.setState({ baseline })

  /** Shows a panel with nothing selected, compared or filtered. */
  function resetView(panel: Traffic['panel']) {
    useTraffic.setState({ panel, selected: undefined, tab: undefined, baseline: undefined })
    clearFilter()
  }

  return { resetView, live, wire, useTraffic, setFilter, clearFilter, showExchange, setPanel, setTab, setBaseline }
}
