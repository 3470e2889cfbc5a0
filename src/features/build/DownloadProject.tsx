import { Download } from 'lucide-react'
import { useState } from 'react'
import { packProject } from './project.ts'
import { DRAFT_MARK } from '../../tables/draft-mark.ts'
import { download } from '../../ui/download.ts'
import { LABELS } from '../../ui/labels.ts'

/** What the user would not expect to find in the download, or would miss there. */
function notesOn(code: string, { tables, tasks }: Awaited<ReturnType<typeof packProject>>) {
  return [
    tables.length > 0
      ? `The download holds your data: every row of ${tables.join(', ')}. Share it only with those who may see that.`
      : code.includes(DRAFT_MARK) &&
        'The download lacks the tables of this draft. Bring them back under My tables, and download again.',
    tasks.saved > 0 && `Its tests hold the saved tasks that call its tools: ${tasks.packed} of ${tasks.saved}.`,
  ]
    .filter(Boolean)
    .join(' ')
}

export function DownloadProject({ code }: { code: string }) {
  const [state, setState] = useState<'idle' | 'packing' | 'failed'>('idle')
  const [notes, setNotes] = useState('')

  async function save() {
    if (state === 'packing') return
    setState('packing')
    try {
      const project = await packProject(code)
      download(project.name, new Blob([project.bytes]))
      setNotes(notesOn(code, project))
      setState('idle')
    } catch {
      setState('failed')
    }
  }

  return (
    <>
      <button
        className="button"
        aria-busy={state === 'packing'}
        title="A zip that runs under Node, for a real host"
        onClick={() => void save()}
      >
        <Download aria-hidden /> {LABELS.downloadProject}
      </button>
      {state === 'idle' && notes && (
        <span className="notice" role="status">
          {notes}
        </span>
      )}
      {state === 'failed' && (
        <span className="notice" data-tone="danger" role="alert">
          The project’s files did not load. Check your connection, then reload the page.
        </span>
      )}
    </>
  )
}
