import { Settings } from 'lucide-react'
import { modelName } from '../../host/tab/files.ts'
import { formatCount } from '../../ui/format.ts'
import { editTab } from './store.ts'
import { useTab } from './tab-store.ts'

function describe({ backend, activity }: ReturnType<typeof useTab.getState>) {
  if (activity?.is === 'loading') return 'Loading the model…'
  if (!backend || !activity) return 'Loads at the next run'
  const where = backend.is === 'gpu' ? 'WebGPU' : `CPU, ${formatCount(backend.threads, 'thread')}`
  if (activity.is === 'reading') return `${where} · reading the prompt, ${Math.floor(100 * activity.share)}%`
  if (activity.is === 'writing') return `${where} · writing`
  if (!activity.last) return where
  return `${where} · last turn read ${formatCount(activity.last.prompt_n, 'token')}, reused ${activity.last.cache_n.toLocaleString('en')}`
}

export default function TabStatus() {
  const tab = useTab()
  return (
    <>
      <button type="button" className="button" title="The model in this tab" onClick={() => editTab()}>
        <Settings />
        <span className="visually-hidden">Settings of</span>{' '}
        <span className="model-name">{tab.files.is === 'kept' ? modelName(tab.files.kept) : 'the model'}</span>
      </button>
      <span className="tab-status muted small">{describe(tab)}</span>
    </>
  )
}
