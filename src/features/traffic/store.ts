import { recordingOf } from '../../host/recording.ts'
import { playground } from '../database/store.ts'
import { createTrafficView } from './view.ts'

export const { wire } = playground

export const liveTraffic = createTrafficView(wire, { live: true })
export const { useTraffic, setFilter, showExchange, setPanel, setTab } = liveTraffic

export const exportTraffic = () => JSON.stringify(recordingOf(wire), null, 2)
