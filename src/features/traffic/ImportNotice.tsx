import { X } from 'lucide-react'
import { dismissImportProblem, useRecording } from './recording.ts'
import { IconButton } from '../../ui/IconButton.tsx'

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
