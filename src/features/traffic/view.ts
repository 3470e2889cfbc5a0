import { create } from 'zustand'
import type { Exchange } from '../../host/exchange.ts'
import type { ReadonlyWireLog } from '../../host/recording.ts'
import { createRows, type Filter, isAction, NO_FILTER } from './rows.ts'
import type { ExchangeTab } from '../../ui/labels.ts'

/**
 * Frames that arrive within this time cause one update of the views. That lets a quick call's result be painted first.
 */
const BATCH_MS = 50

interface Traffic {
  /**
   * `ids` is edited in place, since copying a long log is slow. The wrapper is replaced on each change to trigger a
   * render.
   */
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

/** The filter, selection and diff baseline for one log, with the actions that change them. */
export function createTrafficView(wire: ReadonlyWireLog, { live }: { live: boolean }) {
  let rows = createRows(wire, NO_FILTER)
  let timer: ReturnType<typeof setTimeout> | undefined
  /**
   * A call, a read or a 401 is selected automatically only if its id is above this, so it never overrides a later
   * selection.
   */
  let autoSelectAfter = 0
  let toSelect: number | undefined
  const servers = new Set(wire.all().map(({ server }) => server))

  const useTraffic = create<Traffic>(() => ({
    shown: { ids: rows.ids },
    filter: NO_FILTER,
    panel: 'wire',
    servers: [...servers],
  }))

  function publish() {
    clearTimeout(timer)
    timer = undefined
    useTraffic.setState(({ selected }) => ({
      shown: { ids: rows.ids },
      servers: [...servers],
      selected: toSelect ?? selected,
    }))
    toSelect = undefined
  }

  function onLogChange(changed?: Exchange) {
    if (!changed) return setFilter({})
    rows.update(changed)
    servers.add(changed.server)
    const notable = (isAction(changed) && !changed.client) || changed.http?.status === 401
    if (changed.id > autoSelectAfter && changed.status !== 'waiting' && notable) toSelect = autoSelectAfter = changed.id
    timer ??= setTimeout(publish, BATCH_MS)
  }

  /** Starts keeping the view up to date with its log. */
  const follow = () => wire.subscribe(onLogChange)

  function setFilter(change: Partial<Filter>) {
    const filter = { ...useTraffic.getState().filter, ...change }
    rows = createRows(wire, filter)
    useTraffic.setState({ filter })
    publish()
  }

  const clearFilter = () => setFilter(NO_FILTER)

  /** Opens an exchange in Traffic, and clears the filter if that would hide it. */
  function showExchange(id: number) {
    setPanel('wire')
    toSelect = id
    autoSelectAfter = wire.totals.lastId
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

  return {
    follow,
    resetView,
    live,
    wire,
    useTraffic,
    setFilter,
    clearFilter,
    showExchange,
    setPanel,
    setTab,
    setBaseline,
  }
}
