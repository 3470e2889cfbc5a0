import { Download, Upload } from 'lucide-react'
import { useState } from 'react'
import { messageOf } from '../../host/failure.ts'
import { exportProgress, importProgress } from './progress-file.ts'
import { useProgressSaveError } from './progress.ts'
import { download } from '../../ui/download.ts'
import { FilePicker } from '../../ui/FilePicker.tsx'
import { formatCount } from '../../ui/format.ts'

export function UnsavedWarning() {
  const reason = useProgressSaveError()
  if (!reason) return null
  return (
    <p className="notice small" data-tone="warn" role="alert">
      <strong>Your progress is not saved.</strong> {reason} Export it from the contents before you leave.
    </p>
  )
}

function describeImport({
  pages,
  steps,
  drafts,
  replaced,
  unsaved,
  unknown,
}: Awaited<ReturnType<typeof importProgress>>) {
  const ticks = steps > 0 ? `, ${formatCount(steps, 'passed task')}` : ''
  const sentences = [
    pages + steps + drafts > 0 &&
      `Imported ${formatCount(pages, 'finished page')}${ticks} and ${formatCount(drafts, 'draft')}.`,
    unsaved > 0 &&
      `This browser could not store ${formatCount(unsaved, 'item')}, which will last only until the tab closes. Keep the file.`,
    unknown > 0 && `Skipped ${formatCount(unknown, 'item')} that this course has no page for.`,
    replaced > 0 && 'The code that you had here is under Earlier, above the editor.',
  ]
  const text = sentences.filter(Boolean).join(' ') || 'All that the file holds is here already.'
  return { tone: unsaved + unknown > 0 ? 'warn' : 'ok', text }
}

export function ProgressTransfer() {
  const [report, setReport] = useState<{ tone: string; text: string }>()

  async function importFile(file: File) {
    try {
      setReport(describeImport(await importProgress(file)))
    } catch (error) {
      setReport({ tone: 'danger', text: `Nothing was imported. ${messageOf(error)}` })
    }
  }

  return (
    <>
      <div className="row small">
        <button className="button" onClick={() => download('mcp-playground-progress.json', exportProgress())}>
          <Download aria-hidden /> Export
        </button>
        <FilePicker onPick={importFile}>
          {(open) => (
            <button className="button" onClick={open}>
              <Upload aria-hidden /> Import
            </button>
          )}
        </FilePicker>
        <span className="muted">Your progress and code stay in this browser. A file takes them to another.</span>
      </div>
      {report && (
        <p className="notice" data-tone={report.tone} role="alert">
          {report.text}
        </p>
      )}
      <UnsavedWarning />
    </>
  )
}
