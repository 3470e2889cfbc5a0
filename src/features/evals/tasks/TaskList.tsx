import { ArrowUp, Check, Download, Minus, Pencil, Plus, Upload, X } from 'lucide-react'
import { useState } from 'react'
import { quote } from '../../../evals/tasks/expect.ts'
import type { Task } from '../../../evals/tasks/format.ts'
import { messageOf } from '../../../host/failure.ts'
import { download } from '../../../ui/download.ts'
import { FilePicker } from '../../../ui/FilePicker.tsx'
import { formatCount } from '../../../ui/format.ts'
import { IconButton } from '../../../ui/IconButton.tsx'
import { singleClick } from '../../../ui/single-click.ts'
import { exportTasks, importTasks, moveTaskUp, removeTask, useTasks, useTasksSaveError } from '../../tasks/store.ts'
import { TaskDialog } from '../../tasks/TaskDialog.tsx'
import { useTaskRuns } from './store.ts'

const BADGES = {
  passed: { label: 'Passed', tone: 'ok', Icon: Check },
  failed: { label: 'Failed', tone: 'danger', Icon: X },
  skipped: { label: 'Skipped', tone: 'warn', Icon: Minus },
}

const BLANK: Record<string, Task> = {
  'New call': { name: '', call: { tool: '' }, expect: {} },
  'New question': { name: '', question: '', expect: {} },
}

interface Notice {
  text: string
  failed?: boolean
  undo?: () => void
}

export function TaskList() {
  const { tasks } = useTasks()
  const unsaved = useTasksSaveError()
  const [editing, setEditing] = useState<{ title: string; task: Task; replaces?: string }>()
  const [notice, setNotice] = useState<Notice>()
  const close = () => setEditing(undefined)

  async function attempt(failure: string, action: () => Promise<Notice> | Notice | void) {
    try {
      setNotice((await action()) ?? undefined)
    } catch (error) {
      setNotice({ text: `${failure} ${messageOf(error)}`, failed: true })
    }
  }
  const importFile = (file: File) =>
    attempt(`Nothing was imported from ${file.name}.`, async () => ({
      text: `Added ${formatCount(await importTasks(file), 'new task')}.`,
    }))
  const exportFile = () => attempt('Nothing was exported.', () => download('tasks.json', exportTasks()))

  return (
    <>
      <div className="row">
        {Object.entries(BLANK).map(([title, task]) => (
          <button key={title} className="button" onClick={() => setEditing({ title, task })}>
            <Plus /> {title}
          </button>
        ))}
        <FilePicker onPick={importFile}>
          {(open) => (
            <button className="button push" onClick={open}>
              <Upload /> Import
            </button>
          )}
        </FilePicker>
        <button className="button" disabled={tasks.length === 0} onClick={() => void exportFile()}>
          <Download /> Export
        </button>
      </div>
      {unsaved && (
        <p className="notice" data-tone="warn" role="alert">
          <strong>Your tasks are not saved.</strong> {unsaved} Export them to keep them.
        </p>
      )}
      {notice && (
        <p className="notice row" data-tone={notice.failed ? 'danger' : undefined} role="alert">
          {notice.text}
          {notice.undo && (
            <button className="button chip" onClick={() => void attempt('It was not put back.', notice.undo!)}>
              Undo
            </button>
          )}
        </p>
      )}
      {tasks.length === 0 ? (
        <p className="empty">
          No tasks yet. Press <strong>Save as task</strong> on a result in <a href="#/explore">Explore</a> or a question
          in <a href="#/compare">Compare</a>, or write one here.
        </p>
      ) : (
        <ol className="task-list panel" aria-label="Tasks">
          {tasks.map((task, at) => (
            <li key={task.name}>
              <Summary task={task} />
              <IconButton
                icon={ArrowUp}
                label={`Move up ${task.name}`}
                disabled={at === 0}
                onClick={() => moveTaskUp(task)}
              />
              <IconButton
                icon={Pencil}
                label={`Edit ${task.name}`}
                onClick={() => setEditing({ title: 'Edit task', task, replaces: task.name })}
              />
              <IconButton
                icon={X}
                label={`Remove ${task.name}`}
                onClick={singleClick(() => setNotice({ text: `Removed “${task.name}”.`, undo: removeTask(task) }))}
              />
            </li>
          ))}
        </ol>
      )}
      <p className="muted small">
        To run the exported file in CI: <code>mcp-playground check --tasks tasks.json --url &lt;url&gt;</code>
      </p>
      {editing && <TaskDialog {...editing} onSaved={close} onClose={close} />}
    </>
  )
}

function Summary({ task }: { task: Task }) {
  // A task that was edited since the run has no result.
  const result = useTaskRuns(({ run }) => {
    const at = run?.tasks.findIndex(({ name }) => name === task.name) ?? -1
    return JSON.stringify(run?.tasks[at]) === JSON.stringify(task) ? run?.results[at] : undefined
  })
  const badge = result && BADGES[result.status]
  return (
    <div className="task-summary">
      <p className="row">
        {badge && (
          <span className="badge" data-tone={badge.tone}>
            <badge.Icon />
            {badge.label}
          </span>
        )}
        <strong>{task.name}</strong>
      </p>
      <p className="muted small">
        {'call' in task ? <code>{`${task.call.tool} ${quote(task.call.arguments ?? {})}`}</code> : task.question}{' '}
        expects <code>{quote(task.expect)}</code>
      </p>
      {result?.reasons.map((reason, at) => (
        <p key={at}>{reason}</p>
      ))}
    </div>
  )
}
