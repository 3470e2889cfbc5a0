import { useState } from 'react'
import { messageOf } from '../../host/failure.ts'
import { FilePicker } from '../../ui/FilePicker.tsx'
import { formatCount } from '../../ui/format.ts'
import { changeMyDemo, useMyDemo } from '../demo/store.ts'
import { dismissProblem } from '../router/router.ts'
import { readDemoFile } from './demo-file.ts'
import { DemoEditor } from './DemoEditor.tsx'
import { usePreflight } from './preflight.ts'
import { useSource, type Source } from './script.ts'
import { usePresent } from './store.ts'

const say = (notice?: string) => usePresent.setState({ notice })

function choose(source: Source) {
  dismissProblem()
  // Another demo may need other experiments.
  usePreflight.setState({ Verdict: undefined })
  useSource.setState({ source })
  say()
}

async function openFile(file: File) {
  try {
    useSource.setState({ opened: await readDemoFile(file) })
    choose('opened')
  } catch (error) {
    say(`Nothing was opened. ${messageOf(error)}`)
  }
}

function copyIntoMine() {
  const [mine, { opened }] = [useMyDemo.getState(), useSource.getState()]
  if (!opened) return
  try {
    changeMyDemo({ title: mine.title || opened.title, beats: [...mine.beats, ...opened.beats] })
    choose('mine')
  } catch (error) {
    say(`Nothing was copied. ${messageOf(error)}`)
  }
}

export function DemoPicker() {
  const { source, opened } = useSource()
  const count = useMyDemo(({ beats }) => beats.length)
  const [editing, setEditing] = useState(false)

  function edit() {
    choose('mine')
    setEditing(true)
  }

  return (
    <div className="row small">
      <select aria-label="Demo" value={source} onChange={({ target }) => choose(target.value as Source)}>
        <option value="built-in">The built-in demo</option>
        <option value="mine">My demo ({formatCount(count, 'beat')})</option>
        {opened && <option value="opened">The opened demo ({formatCount(opened.beats.length, 'beat')})</option>}
      </select>
      {source === 'opened' ? (
        <button className="button" title="Adds its beats after your own" onClick={copyIntoMine}>
          Copy into my demo
        </button>
      ) : (
        <button className="button" aria-haspopup="dialog" onClick={edit}>
          Edit my demo
        </button>
      )}
      <FilePicker onPick={openFile}>
        {(open) => (
          <button className="button" onClick={open}>
            Open a file
          </button>
        )}
      </FilePicker>
      {editing && <DemoEditor onClose={() => setEditing(false)} />}
    </div>
  )
}
