import { createContext, useContext } from 'react'
import type { TrafficView } from '../../state/traffic-view.ts'
import { liveTraffic } from '../../state/traffic.ts'

/** What Traffic's views show: the live log, or a recording. */
export const Source = createContext<TrafficView>(liveTraffic)
export const useSource = () => useContext(Source)
