// The order matters: zod is set up before the SDK loads.
import './sandbox/no-eval.ts'
import './ui/styles/tokens.css'
import './ui/styles/base.css'
import './ui/styles/controls.css'
import './ui/styles/touch.css'
import type { ReactNode } from 'react'
import { createRoot } from 'react-dom/client'
import { App } from './app/App.tsx'
import { createApp } from './app/create-app.ts'
import { VIEWS } from './app/views.ts'
import { usePostgres } from './features/database/store.ts'
import { exploreAddress } from './features/explore/link.ts'
import { isReplaced, keepOfflineCopy, reloadPage } from './features/offline/store.ts'
import { PresentOrApp } from './features/present/PresentOrApp.tsx'
import { watchViewChanges } from './features/page/Main.tsx'
import { keepInAddress, startRouter } from './features/router/router.ts'
import { startTables } from './features/tables/start.ts'
import { TablesDialogs } from './features/tables/TablesDialogs.tsx'
import { allowPostgresDownload, db, embedded } from './head-start.ts'
import { launchInSandbox, prepareSandbox } from './sandbox/launch.ts'
import { Boundary, Recovery } from './ui/Boundary.tsx'
import { allowEditorDownload } from './ui/editor/download.ts'
import { lazyWithRetry, UnthrottledSuspense } from './ui/lazy.tsx'
import { whenIdle } from './ui/when-idle.ts'

createApp({ db, sandbox: { launch: launchInSandbox, prepare: prepareSandbox } })
if (embedded) startEmbed()
else startPlayground()

function render(page: ReactNode) {
  createRoot(document.getElementById('root')!).render(<Recovery value={{ isReplaced, reloadPage }}>{page}</Recovery>)
}

function startEmbed() {
  const Embed = lazyWithRetry(() => import('./features/embed/Embed.tsx'))
  render(
    <Boundary name="This embed">
      <UnthrottledSuspense>
        <Embed onUse={allowPostgresDownload} />
      </UnthrottledSuspense>
    </Boundary>,
  )
}

function startPlayground() {
  keepInAddress(exploreAddress)
  watchViewChanges()
  startRouter([...VIEWS.map((view) => view.id), 'start', 'present'])
  startTables()

  // The editor must not compete with Postgres for the network, nor with a waiting call for the processor.
  usePostgres.subscribe(({ status }) => status.is === 'ready' && setTimeout(allowEditorDownload, 700))

  render(
    <>
      <PresentOrApp>
        <App firstScreen={document.querySelector('.prerendered .start')} />
      </PresentOrApp>
      <TablesDialogs />
    </>,
  )

  whenIdle(allowPostgresDownload)
  keepOfflineCopy()
}
