import { Play, Square } from 'lucide-react'
import { useEffect, useState } from 'react'
import { MY_SERVER } from '../../servers/registry.ts'
import { editCode, openDraft, run, stopServer, useBuild, useCode } from './store.ts'
import { sandbox } from '../engines.ts'
import { useHost } from '../connections/store.ts'
import { PLAYGROUND, useDraftSaveError } from './drafts.ts'
import { TablesButton } from '../database/TablesButton.tsx'
import { useRoute } from '../router/router.ts'
import { SHARED, showSharedCode, useSharedCode } from './shared-code.ts'
import { CodeEditor } from '../../ui/editor/CodeEditor.tsx'
import { useWide } from '../explore/hooks.ts'
import { formatCount } from '../../ui/format.ts'
import { Boundary } from '../../ui/Boundary.tsx'
import { IconButton } from '../../ui/IconButton.tsx'
import { UnthrottledSuspense, lazyWithRetry } from '../../ui/lazy.tsx'
import { DownloadProject } from './DownloadProject.tsx'
import { OutdatedDraft } from './OutdatedDraft.tsx'
import { Output } from './Output.tsx'
import { TryIt } from './TryIt.tsx'
import { Versions } from './Versions.tsx'
import { LABELS } from '../../ui/labels.ts'
import './build.css'

const SharedCode = lazyWithRetry(() => import('./SharedCode.tsx'))

export default function Build() {
  const shared = useSharedCode()
  useEffect(() => (shared === undefined ? undefined : showSharedCode(shared)), [shared])
  const wide = useWide()
  useEffect(() => sandbox.prepare(), [])
  useRunShortcut()
  return (
    <div className={wide ? 'build fills-screen' : 'build'} data-server={MY_SERVER.id}>
      <div className="build-columns">
        <Boundary name="The editor">
          <Code />
        </Boundary>
        <Boundary name="My server">
          <TryIt />
        </Boundary>
      </div>
    </div>
  )
}

function Code() {
  const code = useCode()
  const key = useBuild((build) => build.key)
  const problems = useBuild((build) => build.problems)
  const isRunCode = useBuild(({ ran }) => ran?.code === code)
  const running = useBuild(({ ran, starting, stopped }) => ran !== undefined && (starting || !stopped))
  const saveError = useDraftSaveError(key)
  const withoutLesson = useRoute((route) => route.view === 'build')
  const [reveal, setReveal] = useState<{ line: number }>()
  // After an edit, the line numbers may be those of other text.
  const marked = isRunCode ? problems.flatMap(({ line, message }) => (line ? [{ line, message }] : [])) : []

  return (
    <div className="build-code">
      <section className="panel build-editor" aria-label="Code">
        <div className="panel-head">
          <button
            className="button primary"
            title="Ctrl/Cmd+Enter"
            aria-keyshortcuts="Control+Enter Meta+Enter"
            onClick={() => void run()}
          >
            <Play />
            {LABELS.run}
          </button>
          <Status edited={!isRunCode} />
          {running && <IconButton icon={Square} label="End the server" onClick={stopServer} />}
          <div className="row push small">
            {withoutLesson && <TablesButton />}
            {key !== SHARED && <Versions />}
          </div>
        </div>
        {withoutLesson && key !== PLAYGROUND && key !== SHARED && (
          <p className="notice row small">
            This is a lesson’s draft.
            <button className="button chip" onClick={() => openDraft()}>
              Open my own
            </button>
          </p>
        )}
        <OutdatedDraft code={code} />
        {saveError && (
          <p className="notice small" data-tone="warn" role="alert">
            <strong>This draft is not saved.</strong> {saveError} Copy or download your code before you leave.
          </p>
        )}
        {key === SHARED ? (
          <UnthrottledSuspense>
            <SharedCode code={code} />
          </UnthrottledSuspense>
        ) : (
          <CodeEditor
            language="typescript"
            label="server.ts"
            fill
            draft={key}
            value={code}
            problems={marked}
            reveal={reveal}
            onChange={editCode}
            onSubmit={() => void run()}
          />
        )}
      </section>
      <Output onJump={(line) => setReveal({ line })}>
        <DownloadProject code={code} />
      </Output>
    </div>
  )
}

function Status({ edited }: { edited: boolean }) {
  const { key, ran, starting, stopped } = useBuild()
  const listed = useHost((host) => host.servers[MY_SERVER.id])

  function look() {
    if (!ran || (edited && key === SHARED)) return { text: 'Not running' }
    if (starting) return { text: 'Starting…' }
    if (edited) return { text: 'Edited since Run', tone: 'warn' }
    if (listed?.is !== 'listed' || stopped) return { text: 'Stopped', tone: 'danger' }
    return { text: `Running · ${formatCount(listed.listing.tools.length, 'tool')}`, tone: 'ok' }
  }
  const { text, tone } = look()
  return (
    <span className="badge" data-tone={tone} role="status">
      {text}
    </span>
  )
}

/** Ctrl/Cmd+Enter runs, except in a form, where it calls. The editor listens for itself. */
function useRunShortcut() {
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return
      if (event.target instanceof Element && event.target.closest('.build-try, .code-editor, dialog')) return
      event.preventDefault()
      void run()
    }
    addEventListener('keydown', onKeyDown, { capture: true })
    return () => removeEventListener('keydown', onKeyDown, { capture: true })
  }, [])
}
