import { useState, type SyntheticEvent } from 'react'
import type { Task } from '../../evals/tasks/format.ts'
import { messageOf } from '../../host/failure.ts'
import { Dialog } from '../../ui/Dialog.tsx'
import { verbatim } from '../../ui/editor/verbatim.ts'
import { readArgs } from '../../ui/form/read-args.ts'
import { saveTask } from './store.ts'
import './task-dialog.css'

interface Props {
  title: string
  task: Task
  /** The name of the saved task that is being edited. */
  replaces?: string
  note?: string
  onSaved: () => void
  onClose: () => void
}

const LEGENDS = {
  call: {
    '"isError": true': 'The result is a tool error. Otherwise it must not be one.',
    '"contains": ["…"]': 'It holds each text, in any letter case.',
    '"omits": ["…"]': 'It holds none of them.',
    '"structuredContent": {…}': 'It has these fields. A list must have the same items, in order.',
    '"errorCode": -32602': 'The server sends this JSON-RPC error instead.',
  },
  question: {
    '"answer": 3': 'A number, a name, or a list of names. [] means that nothing matches.',
    '"calls": [{"tool": "…"}]': 'The model makes each call with success. Add "arguments" to require some.',
  },
}

export function TaskDialog({ title, task, replaces, note, onSaved, onClose }: Props) {
  const [problem, setProblem] = useState<string>()

  function save(event: SyntheticEvent<HTMLFormElement>) {
    event.preventDefault()
    const form = new FormData(event.currentTarget)
    const text = (field: string) => (form.get(field) as string).trim()
    function json(field: string) {
      const read = readArgs(text(field))
      if (read.is !== 'ok') throw new Error(`At ${field}: ${read.message}`)
      return read.args
    }
    try {
      const asked =
        'call' in task ? { call: { tool: text('tool'), arguments: json('arguments') } } : { question: text('question') }
      saveTask({ name: text('name'), ...asked, expect: json('expect') }, replaces)
      onSaved()
    } catch (error) {
      setProblem(messageOf(error))
    }
  }

  return (
    <Dialog title={title} onClose={onClose}>
      <form className="task-form stack" onSubmit={save}>
        {note && <p className="muted">{note}</p>}
        <label>
          Name
          <input name="name" required autoComplete="off" defaultValue={task.name} />
        </label>
        {'call' in task ? (
          <>
            <label>
              Tool
              <input {...verbatim} name="tool" required defaultValue={task.call.tool} />
            </label>
            <JsonField label="Arguments" name="arguments" value={task.call.arguments ?? {}} />
          </>
        ) : (
          <label>
            Question
            <textarea name="question" required rows={2} defaultValue={task.question} />
          </label>
        )}
        <JsonField label="Expect" name="expect" value={task.expect} />
        <dl className="small" aria-label="What a task can expect">
          {Object.entries(LEGENDS['call' in task ? 'call' : 'question']).map(([example, meaning]) => (
            <div key={example}>
              <dt>
                <code>{example}</code>
              </dt>
              <dd className="muted">{meaning}</dd>
            </div>
          ))}
        </dl>
        <div className="row task-save">
          <button className="button primary">Save</button>
          {problem && (
            <p className="notice" data-tone="danger" role="alert">
              <strong>Not saved.</strong> {problem}
            </p>
          )}
        </div>
      </form>
    </Dialog>
  )
}

function JsonField({ label, name, value }: { label: string; name: string; value: object }) {
  // One line for each field keeps the whole task on screen.
  const lines = Object.entries(value).map(([key, each]) => `  ${JSON.stringify(key)}: ${JSON.stringify(each)}`)
  const text = `{\n${lines.join(',\n')}\n}`
  const rows = Math.min(12, Math.max(3, lines.length + 2 + Math.floor(text.length / 120)))
  return (
    <label>
      {label}
      <textarea {...verbatim} className="task-json" name={name} rows={rows} defaultValue={text} />
    </label>
  )
}
