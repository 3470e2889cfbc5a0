import { recordingOf } from '../host/recording.ts'
import { playground } from './playground.ts'
import { createTrafficView } from './traffic-view.ts'

export const { wire } = playground

export const liveTraffic = createTrafficView(wire, { live: true })
export const { useTraffic, setFilter, showExchange, setPanel, setTab } = liveTraffic

export const exportTraffic = () => JSON.stringify(recordingOf(wire), null, 2)
