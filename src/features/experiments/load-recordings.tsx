import { changedServers, currentDefinitions } from '../../evals/recordings/definitions.ts'
import { checkFormat } from '../../evals/recordings/recording.ts'
import { playground } from '../engines.ts'
import { RECORDING_FILES } from './recording-files.ts'
import { Recordings } from './Recordings.tsx'

/** Downloads the recordings, compares them with today's tools, and gives the view that shows them. */
export async function loadRecordings() {
  const [current, recordings] = await Promise.all([
    currentDefinitions(playground),
    Promise.all(Object.entries(RECORDING_FILES).map(async ([path, load]) => checkFormat(await load(), path))),
  ])
  const all = recordings.map((recording) => {
    const sameData = recording.dataset === playground.catalog.about.id && !playground.db.state.changed
    return { recording, changed: changedServers(recording, current, sameData) }
  })
  return { default: () => <Recordings all={all} /> }
}
