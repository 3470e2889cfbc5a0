import { create } from 'zustand'
import { logOf } from '../../host/recording.ts'
import { messageOf } from '../../host/failure.ts'
import { createTrafficView, type TrafficView } from './view.ts'
import { setPanel, useTraffic } from './store.ts'

export interface OpenRecording {
  id: number
  name: string
  exportedAt: string
  /** Separate from the live view, so that lessons and the diagram don't react to recorded exchanges. */
  view: TrafficView
}

export const useRecording = create<{ open?: OpenRecording; reading?: string; problem?: string }>(() => ({}))

let latest = 0

/** If the file is invalid, sets `problem` and changes nothing else. */
export async function importRecording(file: File) {
  const id = ++latest
  useRecording.setState({ reading: file.name, problem: undefined })
  try {
    const { readRecording } = await import('./recording-file.ts')
    const recording = await readRecording(file)
    if (id !== latest) return
    const view = createTrafficView(logOf(recording), { live: false })
    view.follow()
    useRecording.setState({ open: { id, name: file.name, exportedAt: recording.exportedAt, view }, reading: undefined })
    setPanel('recording')
    closeWhenPanelChanges()
  } catch (error) {
    if (id === latest) useRecording.setState({ reading: undefined, problem: messageOf(error) })
  }
}

export const dismissImportProblem = () => useRecording.setState({ problem: undefined })
export const backToLive = () => setPanel('wire')

/** Anything that asks for live traffic, such as a lesson or the raw console, closes the recording. */
function closeWhenPanelChanges() {
  const unsubscribe = useTraffic.subscribe(({ panel }) => {
    if (panel === 'recording') return
    unsubscribe()
    useRecording.setState({}, true)
  })
}
