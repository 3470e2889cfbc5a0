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

export function ProgressTransfer() {
  const [report, setReport] = useState<{ tone: string; text: string }>()

  async function importFile(file: File) {
    try {
      const { pages, drafts, replaced } = await importProgress(file)
      const added = `Imported ${formatCount(pages, 'finished page')} and ${formatCount(drafts, 'draft')}.`
      const kept = replaced > 0 ? ' The code that you had here is under Earlier, above the editor.' : ''
      setReport({ tone: 'ok', text: pages + drafts > 0 ? added + kept : 'All that the file holds is here already.' })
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
