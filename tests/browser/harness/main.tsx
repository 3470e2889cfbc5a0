// Puts a form on a page alone, for schemas that the built-in servers don't have. The address carries its props.
import { StrictMode, useState } from 'react'
import { createRoot } from 'react-dom/client'
import '../../../src/ui/styles/tokens.css'
import '../../../src/ui/styles/base.css'
import '../../../src/ui/styles/controls.css'
import '../../../src/ui/styles/touch.css'
import { Description } from '../../../src/ui/Description.tsx'
import { CodeEditor } from '../../../src/ui/editor/CodeEditor.tsx'
import { allowEditorDownload } from '../../../src/ui/editor/download.ts'
import { ArgsEditor } from '../../../src/ui/form/ArgsEditor.tsx'
import { initialArgs } from '../../../src/ui/form/initial-args.ts'
import { readArgs } from '../../../src/ui/form/read-args.ts'

const given = JSON.parse(decodeURIComponent(location.hash.slice(1)))
const complete = async (_field, value) => given.words.filter((word) => word.startsWith(value))

function Harness() {
  const [text, setText] = useState(given.text ?? initialArgs(given.schema))
  const [mode, setMode] = useState(given.mode ?? 'form')
  const [sent, setSent] = useState<string[]>([])

  function call() {
    const read = readArgs(text)
    setSent((before) => [...before, read.is === 'ok' ? JSON.stringify(read.args) : read.message])
  }
  return (
    <div
      className="panel panel-body stack"
      style={{ maxWidth: 546 }}
      onKeyDown={(event) => event.key === 'Enter' && event.ctrlKey && call()}
    >
      <Description text={given.description} />
      <div data-testid="form">
        <ArgsEditor
          {...given}
          {...{ text, mode }}
          onChange={setText}
          onSubmit={call}
          complete={given.words && complete}
        />
      </div>
      <div className="row">
        <button onClick={call}>Call</button>
        <button onClick={() => setMode(mode === 'form' ? 'json' : 'form')}>Switch mode</button>
        <button onClick={() => setText(given.example)}>Example</button>
        <button onClick={allowEditorDownload}>Postgres is ready</button>
      </div>
      <div role="log">
        {sent.map((line, at) => (
          <p key={at}>{line}</p>
        ))}
      </div>
    </div>
  )
}

function Drafts() {
  const [at, setAt] = useState(0)
  const [text, setText] = useState(given.drafts[0])

  function next() {
    setAt(at + 1)
    setText(given.drafts[at + 1])
  }
  return (
    <>
      <CodeEditor
        language="typescript"
        label="server.ts"
        fill
        draft={`${at}`}
        value={text}
        onChange={setText}
        onSubmit={next}
      />
      <button onClick={next}>Next draft</button>
      <button onClick={allowEditorDownload}>Postgres is ready</button>
      <p data-testid="text">{text}</p>
    </>
  )
}

createRoot(document.getElementById('root')!).render(<StrictMode>{given.drafts ? <Drafts /> : <Harness />}</StrictMode>)
