import { create } from 'zustand'
import { logOf } from '../../host/recording.ts'
import { messageOf } from '../../host/failure.ts'
import { createTrafficView, type TrafficView } from './view.ts'
import { setPanel, useTraffic } from './store.ts'

export interface OpenRecording {
  id: number
  name: string
  exportedAt: string
  /** A view of its own, so that lessons and the diagram, which watch the live one, learn nothing of it. */
  view: TrafficView
}

export const useRecording = create<{ open?: OpenRecording; reading?: string; problem?: string }>(() => ({}))

let latest = 0

/** A bad file changes nothing, and says why. */
export async function importRecording(file: File) {
  const id = ++latest
  useRecording.setState({ reading: file.name, problem: undefined })
  try {
    const { readRecording } = await import('./recording-file.ts')
    const recording = await readRecording(file)
    if (id !== latest) return
    const view = createTrafficView(logOf(recording), { live: false })
    useRecording.setState({ open: { id, name: file.name, exportedAt: recording.exportedAt, view }, reading: undefined })
    setPanel('recording')
  } catch (error) {
    if (id === latest) useRecording.setState({ reading: undefined, problem: messageOf(error) })
  }
}

export const dismissImportProblem = () => useRecording.setState({ problem: undefined })
export const backToLive = () => setPanel('wire')

// Whatever asks for live traffic, such as a lesson or the raw console, closes the recording.
useTraffic.subscribe(({ panel }, before) => {
  if (before.panel === 'recording' && panel !== 'recording') useRecording.setState({}, true)
})
