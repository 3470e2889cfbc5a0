import { Download, Play, Square } from 'lucide-react'
import { useId, useState, type ReactNode } from 'react'
import { messageOf } from '../../host/failure.ts'
import { readSeed } from '../../evals/golden/seed.ts'
import { isBusy, setSeed, stopSuite, useEvals, type Run, type Suite } from './store.ts'
import { usePostgres } from '../database/store.ts'
import { download } from '../../ui/download.ts'
import { singleClick } from '../../ui/single-click.ts'
import { useOutdated } from '../transcript/use-outdated.ts'
import { LABELS } from '../../ui/labels.ts'

interface Props {
  suite: Suite
  /** The plural noun for its results, such as "attacks". */
  noun: string
  /** How many of them are regressions. */
  flagged: number
  onRun: () => void
  report: () => string
  children?: ReactNode
}

function statusOf({ is, results, total, seed, model }: Run<unknown>, noun: string, flagged: number) {
  const tally = `${results.length} of ${total} ${noun}`
  if (is === 'idle') return `Not run yet: ${total} ${noun}.`
  if (is === 'running') return `Running: ${tally}.`
  if (is === 'stopping') return 'Stopping, and putting the data back…'
  const how = [seed !== undefined && `seed ${seed}`, model && `model: ${model.label}`].filter(Boolean).join(', ')
  if (is !== 'done') return `Stopped after ${tally}${how && ` (${how})`}.`
  return `Finished ${tally} (${how}). ${flagged > 0 ? `${flagged} not` : 'All'} as expected.`
}

export function RunBar({ suite, noun, flagged, onRun, report, children }: Props) {
  const run = useEvals((evals) => evals[suite])
  const seed = useEvals((evals) => evals.seed)
  const other = useEvals((evals) => isBusy(evals[suite === 'golden' ? 'safety' : 'golden']))
  const loading = usePostgres(({ status }) => status.is === 'loading')
  // What was typed is dropped once something else, such as a link, sets the seed.
  const [draft, setDraft] = useState<{ seed: number; text: string; problem?: string }>()
  const { text, problem } = draft?.seed === seed ? draft : { text: String(seed), problem: undefined }
  const problemId = useId()
  const busy = isBusy(run)
  const outdated = useOutdated(run.versions)
  const waitsFor =
    run.is === 'running' && run.results.length === 0 && (loading ? 'Postgres' : other && 'the other suite')

  function type(text: string) {
    try {
      const typed = readSeed(text)
      setSeed(typed)
      setDraft({ seed: typed, text })
    } catch (error) {
      setDraft({ seed, text, problem: messageOf(error) })
    }
  }

  return (
    <div className="evals-bar">
      <div className="row">
        <button
          type="button"
          className="button primary"
          disabled={!busy && problem !== undefined}
          onClick={singleClick(() => (busy ? stopSuite(suite) : onRun()))}
        >
          {busy ? <Square /> : <Play />} {busy ? LABELS.stop : LABELS.run}
        </button>
        <label className="row">
          <span className="muted">Seed</span>
          <input
            inputMode="numeric"
            size={8}
            value={text}
            disabled={busy}
            aria-invalid={problem !== undefined}
            aria-describedby={problem && problemId}
            onChange={({ target }) => type(target.value)}
            onKeyDown={({ key }) => key === 'Enter' && !problem && onRun()}
          />
        </label>
        {children}
        <button
          type="button"
          className="button push"
          disabled={busy || run.results.length === 0}
          onClick={() => download(`evals-${suite}-${run.seed}.json`, report())}
        >
          <Download /> Export JSON
        </button>
      </div>
      <progress aria-label="Progress" value={run.results.length} max={run.total} />
      <p
        role="status"
        aria-busy={busy}
        className="evals-status"
        data-tone={flagged > 0 && !busy ? 'danger' : undefined}
      >
        {waitsFor ? `Waiting for ${waitsFor}…` : statusOf(run, noun, flagged)}
      </p>
      {outdated.code && (
        <p className="notice" data-tone="warn">
          <strong>Out of date:</strong> My server has new code since this run began.
        </p>
      )}
      {outdated.data && (
        <p className="notice">
          The data has been reset or changed since this run. It used the original data, as every run does.
        </p>
      )}
      {problem && (
        <p id={problemId} role="alert" className="notice" data-tone="danger">
          {problem}
        </p>
      )}
      {run.problem && (
        <p role="alert" className="notice" data-tone="danger">
          The run stopped at its first failure. {run.problem}
        </p>
      )}
    </div>
  )
}
