import { createContext, useContext } from 'react'
import type { TrafficView } from './view.ts'
import { liveTraffic } from './store.ts'

/** What Traffic's views show: the live log, or a recording. */
export const TrafficContext = createContext<TrafficView>(liveTraffic)
export const useTrafficView = () => useContext(TrafficContext)
