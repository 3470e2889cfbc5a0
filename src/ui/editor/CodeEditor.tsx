import { useState } from 'react'
import { PlainEditor, type Upgrade } from './PlainEditor.tsx'
import type { EditorProps } from './props.ts'
import './editor.css'

/** Shows a textarea at once, and replaces it with Monaco when that has loaded. */
export function CodeEditor(props: EditorProps) {
  const [upgrade, setUpgrade] = useState<Upgrade>()
  return (
    <div
      className={props.fill ? 'code-editor code-editor-fill' : 'code-editor'}
      onKeyDownCapture={(event) => {
        if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return
        event.preventDefault()
        event.stopPropagation()
        props.onSubmit()
      }}
    >
      {upgrade ? (
        <upgrade.MonacoEditor {...props} assist={upgrade.assist} handover={upgrade.handover} />
      ) : (
        <PlainEditor key={props.draft} {...props} onUpgrade={setUpgrade} />
      )}
      {(upgrade || props.fill) && (
        <p className="code-editor-exit">
          <kbd>Esc</kbd> then <kbd>Tab</kbd> to leave
        </p>
      )}
    </div>
  )
}
