import { Play, Square } from 'lucide-react'
import { useEffect } from 'react'
import { showTally, tally } from '../../../evals/tasks/tally.ts'
import { serverInfo, URL_SERVER } from '../../../servers/registry.ts'
import { LABELS } from '../../../ui/labels.ts'
import { Segmented } from '../../../ui/Segmented.tsx'
import { singleClick } from '../../../ui/single-click.ts'
import { CallerPicker } from '../../connections/Callers.tsx'
import { resolveServer, useAvailableServers, useHost } from '../../connections/store.ts'
import { useUrls } from '../../connections/urls.ts'
import ConnectForm from '../../explore/connection/ConnectForm.tsx'
import { RemoteStatus } from '../../explore/connection/RemoteStatus.tsx'
import { ModelPicker } from '../../models/ModelPicker.tsx'
import { savedTasks, useTasks } from '../../tasks/store.ts'
import { useOutdated } from '../../transcript/use-outdated.ts'
import { allowWrites, pickServer, runMyTasks, stopTasks, useTaskRuns } from './store.ts'
import { TaskList } from './TaskList.tsx'
import './tasks.css'

export default function TasksTab() {
  useEffect(() => void savedTasks(), [])
  const { tasks } = useTasks()
  const { server, writable, run } = useTaskRuns()
  const resolved = useHost((host) => resolveServer(server, host))
  const listed = useHost((host) => host.servers[resolved])
  const { urls } = useUrls()
  const options = [...useAvailableServers(), ...urls.map(serverInfo)].map(({ id, label }) => ({
    value: id,
    label,
    server: id,
  }))
  const { kind, takesCaller } = serverInfo(server)
  const needsUrl = server === URL_SERVER.id && listed?.is !== 'listed'
  const running = run?.running ?? false
  const outdated = useOutdated(run?.versions)

  return (
    <section className="tasks stack" aria-label="Your tasks">
      <fieldset className="row" disabled={running}>
        <Segmented label="Server to test" value={server} options={options} onChange={pickServer} />
        {takesCaller && <CallerPicker />}
        {tasks.some((task) => 'question' in task) && <ModelPicker withoutYou />}
      </fieldset>
      {server === URL_SERVER.id && listed?.is === 'listed' && <RemoteStatus line={listed.line} />}
      {needsUrl && (
        <div className="panel">
          <ConnectForm />
        </div>
      )}
      <div className="row">
        <button
          className="button primary"
          disabled={!running && (needsUrl || tasks.length === 0)}
          onClick={singleClick(() => (running ? stopTasks() : void runMyTasks()))}
        >
          {running ? <Square /> : <Play />} {running ? LABELS.stop : LABELS.run}
        </button>
        <label className="tasks-writes">
          <input
            type="checkbox"
            checked={writable === resolved}
            disabled={running || needsUrl}
            onChange={({ target }) => allowWrites(target.checked)}
          />
          <span>
            Allow writes.{' '}
            <span className="muted small">
              Tasks may then change{' '}
              {kind === 'url' ? 'that server’s data, which this page can’t undo.' : 'this page’s data.'}
            </span>
          </span>
        </label>
      </div>
      <Status />
      {outdated.code && (
        <p className="notice" data-tone="warn">
          <strong>Out of date:</strong> My server has new code since this run began.
        </p>
      )}
      <TaskList />
    </section>
  )
}

function Status() {
  const { run } = useTaskRuns()
  const counts = tally(run?.results ?? [])
  if (run?.problem)
    return (
      <p className="notice" data-tone="danger" role="alert">
        <strong>No task was run.</strong> {run.problem}
      </p>
    )
  const skippedQuestions = run && !run.running && !run.model && run.tasks.some((task) => 'question' in task)
  return (
    <p role="status" aria-busy={run?.running} className="evals-status" data-tone={counts.failed ? 'danger' : undefined}>
      {run?.running && `Running: ${run.results.length} of ${run.tasks.length} tasks.`}
      {run?.running === false && `${run.where}${run.model ? `, with ${run.model}` : ''}: ${showTally(counts)}`}
      {skippedQuestions && ' The script can’t take your questions, so pick a real model for them.'}
    </p>
  )
}
