import { create } from 'zustand'
import type { Exchange } from '../host/exchange.ts'
import type { Browsable } from '../host/recording.ts'
import { createRows, type Filter, isAction, NO_FILTER } from './traffic-rows.ts'

interface Traffic {
  /** A new wrapper for each change: the ids inside are edited in place, since a copy would grow with the log. */
  shown: { ids: readonly number[] }
  filter: Filter
  servers: string[]
  panel: 'wire' | 'logs' | 'recording'
  selected?: number
  /** The tab of the detail that the user chose, if any. */
  tab?: string
  /** What the selected exchange is compared with. */
  baseline?: Exchange
}

export type TrafficView = ReturnType<typeof createTrafficView>

/** What is filtered, selected and compared in one log. */
export function createTrafficView(wire: Browsable, { live }: { live: boolean }) {
  let rows = createRows(wire, NO_FILTER)
  let due = false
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
    due = false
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
    // However many frames arrive, the views hear of them once, just after the paint that shows a call's result.
    if (!due) requestAnimationFrame(() => setTimeout(publish))
    due = true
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
  const setTab = (tab?: string) => useTraffic.setState({ tab })
  const setBaseline = (baseline?: Exchange) => useTraffic.setState({ baseline })

  return { live, wire, useTraffic, setFilter, clearFilter, showExchange, setPanel, setTab, setBaseline }
}
