import { FolderOpen, X } from 'lucide-react'
import { useRef } from 'react'
import { dismissImportProblem, importRecording, useRecording } from '../../state/recording.ts'
import { IconButton } from '../parts/IconButton.tsx'

export function ImportButton() {
  const picker = useRef<HTMLInputElement>(null)

  function take(input: HTMLInputElement) {
    const file = input.files?.[0]
    if (file) void importRecording(file)
    // Otherwise the same file could not be picked twice.
    input.value = ''
  }

  return (
    <>
      <IconButton icon={FolderOpen} label="Import traffic" onClick={() => picker.current?.click()} />
      <input ref={picker} type="file" accept=".json" hidden onChange={({ target }) => take(target)} />
    </>
  )
}

export function ImportNotice() {
  const { reading, problem } = useRecording()
  if (reading)
    return (
      <p className="notice small" role="status">
        Reading {reading}…
      </p>
    )
  if (!problem) return null
  return (
    <div className="notice small traffic-notice" data-tone="danger" role="alert">
      <p>
        <strong>Nothing was imported.</strong> {problem}
      </p>
      <IconButton icon={X} label="Dismiss" onClick={dismissImportProblem} />
    </div>
  )
}
