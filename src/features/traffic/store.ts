import { recordingOf } from '../../host/recording.ts'
import { wire } from '../engines.ts'
import { createTrafficView } from './view.ts'

export const liveTraffic = createTrafficView(wire, { live: true })
export const { useTraffic, showExchange, setPanel, setTab } = liveTraffic

export const exportTraffic = () => JSON.stringify(recordingOf(wire), null, 2)
