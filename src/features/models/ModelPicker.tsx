import { Settings } from 'lucide-react'
import { chooseModel, editLive, editTab, useModels, type ModelKind } from './store.ts'
import { Segmented } from '../../ui/Segmented.tsx'
import { LazyDialog } from '../../ui/Dialog.tsx'
import { UnthrottledSuspense, lazyWithRetry } from '../../ui/lazy.tsx'
import { LiveDialog } from './LiveDialog.tsx'
import { LABELS } from '../../ui/labels.ts'
import './models.css'

const TabDialog = lazyWithRetry(() => import('./TabDialog.tsx'))
const TabStatus = lazyWithRetry(() => import('./TabStatus.tsx'))

const KINDS: { value: ModelKind; label: string }[] = [
  { value: 'scripted', label: 'Scripted' },
  { value: 'you', label: LABELS.you },
  { value: 'tab', label: LABELS.inThisTab },
  { value: 'live', label: 'Live' },
]

export function ModelPicker({ withoutYou = false, disabled = false }: { withoutYou?: boolean; disabled?: boolean }) {
  const { kind, live, editing } = useModels()
  const options = KINDS.filter(({ value }) => !withoutYou || value !== 'you')
  const shown = withoutYou && kind === 'you' ? 'scripted' : kind
  return (
    <>
      <fieldset className="model-picker" disabled={disabled}>
        <span className="muted" aria-hidden>
          {LABELS.model}
        </span>
        <Segmented label={LABELS.model} value={shown} options={options} onChange={chooseModel} />
        {kind === 'live' && (
          <button type="button" className="button" title="Live model settings" onClick={() => editLive()}>
            <Settings />
            <span className="visually-hidden">Settings of</span> <span className="model-name">{live?.model}</span>
          </button>
        )}
        {kind === 'tab' && (
          <UnthrottledSuspense>
            <TabStatus />
          </UnthrottledSuspense>
        )}
      </fieldset>
      {editing === 'live' && <LiveDialog />}
      {editing === 'tab' && (
        <LazyDialog name="A model in this tab" onClose={() => editTab(false)}>
          <TabDialog />
        </LazyDialog>
      )}
    </>
  )
}
