import { Check, Circle, Hourglass, X } from 'lucide-react'
import { useExperiments } from '../experiments/store.ts'
import { EXPERIMENTS } from '../../evals/experiments/claims.ts'
import { CHECKS, runPreflight, usePreflight } from './preflight.ts'
import { next, usePresent } from './store.ts'
import { allowEditorDownload } from '../../ui/editor/download.ts'
import { Credits } from '../page/Credits.tsx'

const LOOKS = {
  unchecked: { Icon: Circle, tone: undefined, label: 'Not checked' },
  checking: { Icon: Hourglass, tone: 'warn', label: 'Checking…' },
  ready: { Icon: Check, tone: 'ok', label: 'Ready' },
  failed: { Icon: X, tone: 'danger', label: 'Failed' },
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
  const measured = useExperiments(({ results }) => Object.keys(results).length)
  return (
    <div className="lobby">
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
                {name === 'Verdict' && finding?.is === 'checking' && ` ${measured} of ${EXPERIMENTS.length} measured`}
              </span>
            </li>
          )
        })}
      </ul>
      <div className="row">
        <button className="button" onClick={() => runPreflight(loadViews)}>
          Run pre-flight
        </button>
        <button className="button primary" onClick={next}>
          Start
        </button>
        <span>→ or a clicker moves on. ? lists the keys.</span>
      </div>
      <p className="small" role="status">
        {notice ?? 'The demo drops a table. Your own sightings are set aside, and come back when you end it.'}
      </p>
      <Credits />
    </div>
  )
}
