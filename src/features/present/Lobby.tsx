import { Check, Circle, Hourglass, X } from 'lucide-react'
import { useExperiments } from '../experiments/store.ts'
import { experimentsInScript } from './play.ts'
import { CHECKS, runPreflight, usePreflight } from './preflight.ts'
import { DemoPicker } from './DemoPicker.tsx'
import { useScript, useSource } from './script.ts'
import { useRoute } from '../router/router.ts'
import { next, usePresent } from './store.ts'
import { allowEditorDownload } from '../../ui/editor/download.ts'
import { Credits } from '../page/Credits.tsx'

const LOOKS = {
  unchecked: { Icon: Circle, tone: undefined, label: 'Not checked' },
  checking: { Icon: Hourglass, tone: 'warn', label: 'Checking…' },
  ready: { Icon: Check, tone: 'ok', label: 'Ready' },
  failed: { Icon: X, tone: 'danger', label: 'Failed' },
}

const WARNINGS = {
  'built-in': 'The demo drops a table.',
  mine: 'Your demo runs on the original data.',
  opened: 'Nothing has run yet, and this demo can call only the servers in this tab.',
}

function loadViews() {
  allowEditorDownload()
  return Promise.all([
    import('../learn/Learn.tsx'),
    import('../compare/Compare.tsx'),
    import('../build/Build.tsx'),
    import('../evals/Evals.tsx'),
    import('../traffic/TrafficPanel.tsx'),
    import('../source/SourceDialog.tsx'),
    import('../../ui/editor/MonacoEditor.tsx'),
  ])
}

export function Lobby() {
  const findings = usePreflight()
  const notice = usePresent((present) => present.notice)
  const problem = useRoute(({ problem }) => problem && `This link could not be opened. ${problem}`)
  const { source } = useSource()
  const empty = useScript().beats.length === 0
  const passed = CHECKS.every((name) => findings[name]?.is === 'ready')
  const needed = experimentsInScript()
  const measured = useExperiments(({ results }) => needed.filter((id) => results[id]).length)
  return (
    <div className="lobby">
      <DemoPicker />
      <ul className="panel" aria-label="Pre-flight" aria-live="polite">
        {CHECKS.map((name) => {
          const finding = findings[name]
          const { Icon, tone, label } = LOOKS[finding?.is ?? 'unchecked']
          return (
            <li key={name} data-tone={tone}>
              <Icon role="img" aria-label={label} />
              <strong>{name}</strong>
              <span>
                {finding && 'detail' in finding ? finding.detail : label}
                {name === 'Verdict' && finding?.is === 'checking' && ` ${measured} of ${needed.length} measured`}
              </span>
            </li>
          )
        })}
      </ul>
      <div className="row">
        <button className="button" onClick={() => runPreflight(loadViews)}>
          Run pre-flight
        </button>
        <button className="button primary" disabled={empty} onClick={next}>
          Start
        </button>
        <span className="small">→ or a clicker moves on. N opens the notes. ? lists the keys.</span>
      </div>
      <p className="small" role="status">
        {passed && <strong>All checks passed. </strong>}
        {notice ?? problem ?? `${WARNINGS[source]} Your own sightings are set aside, and come back when you end it.`}
      </p>
      <Credits />
    </div>
  )
}
