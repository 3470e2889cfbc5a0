import { useState } from 'react'
import { CodeEditor } from '../editor/CodeEditor.tsx'
import { FormContext, type FormServices } from './control.ts'
import { type DraftObject, printDraft } from './draft.ts'
import { Fields } from './Field.tsx'
import { isCrowded, MAX_ROWS } from './pick-control.ts'
import { readDraft } from './read-args.ts'
import { shapeOf } from './shape.ts'
import './form.css'

interface Props extends FormServices {
  schema: object
  /** The arguments as JSON. Both modes edit this one text, so what is shown is what is sent. */
  text: string
  onChange: (text: string) => void
  mode: 'form' | 'json'
}

export function ArgsEditor(props: Props) {
  return <div className="args-editor">{props.mode === 'json' ? <ArgsJson {...props} /> : <ArgsForm {...props} />}</div>
}

function ArgsJson({ schema, text, onChange, onSubmit }: Props) {
  const read = readDraft(text)
  return (
    <>
      <CodeEditor
        language="json"
        label="Arguments"
        schema={schema}
        value={text}
        onChange={onChange}
        onSubmit={onSubmit}
      />
      <p aria-live="polite" className="args-fault small">
        {read.is === 'bad' && read.message}
      </p>
    </>
  )
}

function ArgsForm(props: Props) {
  const { schema, text, onChange, onSubmit, complete, tables } = props
  // A half-typed value makes the text invalid JSON, so the last draft is kept for as long as the text is the one it
  // produced.
  // An edit without a draft came from the JSON editor, which must stay open even once the text is valid again.
  const [edit, setEdit] = useState<{ text: string; draft?: DraftObject }>()
  function change(next: string, draft?: DraftObject) {
    setEdit({ text: next, draft })
    onChange(next)
  }

  const shape = shapeOf(schema)
  const read = readDraft(text)
  const parsed = read.is === 'ok' && read.draft.size <= MAX_ROWS ? read.draft : undefined
  const draft = edit?.text === text ? edit.draft : parsed

  if (shape.is !== 'object' || !draft) {
    return (
      <>
        <ArgsJson {...props} onChange={change} />
        {shape.is === 'object' && parsed ? (
          <button type="button" className="button chip" onClick={() => setEdit(undefined)}>
            Back to the form
          </button>
        ) : (
          <p className="muted small">The form can't show these arguments, so here they are as JSON.</p>
        )}
      </>
    )
  }
  if (draft.size === 0 && shape.properties().size === 0) return <p className="muted">No arguments.</p>
  return (
    <FormContext value={{ onSubmit, complete, tables, crowded: isCrowded(shape, draft) }}>
      <Fields shape={shape} value={draft} onChange={(next) => change(printDraft(next), next)} />
    </FormContext>
  )
}
