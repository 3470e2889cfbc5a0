// The order matters: zod is set up before the SDK loads.
import './sandbox/no-eval.ts'
import './ui/styles/tokens.css'
import './ui/styles/base.css'
import './ui/styles/controls.css'
import './ui/styles/touch.css'
import { createRoot } from 'react-dom/client'
import { keepOfflineCopy } from './features/offline/store.ts'
import { allowPostgresDownload, usePostgres } from './app/postgres.ts'
import { startRouter } from './features/router/router.ts'
import { allowEditorDownload } from './ui/editor/download.ts'
import { whenIdle } from './ui/when-idle.ts'
import { PresentOr } from './features/present/PresentOr.tsx'
import { App } from './app/App.tsx'
import { VIEWS } from './app/views.ts'

startRouter([...VIEWS.map((view) => view.id), 'present'])

// The editor must not compete with Postgres for the network, nor with a waiting call for the processor.
usePostgres.subscribe(({ status }) => status.is === 'ready' && setTimeout(allowEditorDownload, 700))

createRoot(document.getElementById('root')!).render(
  <PresentOr>
    <App />
  </PresentOr>,
)

whenIdle(allowPostgresDownload)
keepOfflineCopy()
