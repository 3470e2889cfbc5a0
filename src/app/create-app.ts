import { catalog } from 'virtual:data'
import type { Postgres } from '../db/engine.ts'
import { loadDrafts } from '../features/build/drafts.ts'
import { followDatabase, nextDataVersion, showLeased } from '../features/database/store.ts'
import { loadMyDemo } from '../features/demo/store.ts'
import { logs, setEngines, wire, type Sandbox } from '../features/engines.ts'
import { loadCourseOffer } from '../features/learn/offer.ts'
import { loadProgress } from '../features/learn/progress.ts'
import { liveTraffic } from '../features/traffic/store.ts'
import { createPlayground } from '../playground/playground.ts'

/** Builds the engines that the features use, and loads saved work. The page and the tests pass their own parts. */
export function createApp({ db, sandbox }: { db: Postgres; sandbox: Sandbox }) {
  const playground = createPlayground({
    db,
    catalog,
    wire,
    logs,
    onExclusiveLease: showLeased,
    onWrite: nextDataVersion,
  })
  setEngines({ playground, sandbox })
  followDatabase()
  liveTraffic.follow()
  loadDrafts()
  loadProgress()
  loadMyDemo()
  loadCourseOffer()
  return playground
}
