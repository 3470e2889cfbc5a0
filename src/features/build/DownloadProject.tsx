import { Download } from 'lucide-react'
import { useState } from 'react'
import { packProject } from './project.ts'
import { download } from '../../ui/download.ts'
import { LABELS } from '../../ui/labels.ts'

export function DownloadProject({ code }: { code: string }) {
  const [state, setState] = useState<'idle' | 'packing' | 'failed'>('idle')
  const [ownTables, setOwnTables] = useState<string[]>([])

  async function save() {
    if (state === 'packing') return
    setState('packing')
    try {
      const { name, bytes, tables } = await packProject(code)
      download(name, new Blob([bytes]))
      setOwnTables(tables)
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
      {state === 'idle' && ownTables.length > 0 && (
        <span className="notice" role="status">
          The download holds your data: every row of {ownTables.join(', ')}. Share it only with those who may see that.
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
