import { useEffect } from 'react'
import { CONTEXT_TOKENS } from '../../host/tab/chat.ts'
import { modelName, type Kept, type Offer } from '../../host/tab/files.ts'
import { Dialog } from '../../ui/Dialog.tsx'
import { FilePicker } from '../../ui/FilePicker.tsx'
import { formatBytes } from '../../ui/format.ts'
import { dropTabModel, editTab, takeTabModel } from './store.ts'
import { cancelInstall, checkFiles, installModel, removeModel, unload, useTab } from './tab-store.ts'

export default function TabDialog() {
  const { files, problem } = useTab()
  useEffect(() => void checkFiles(), [])
  return (
    <Dialog title="A model in this tab" onClose={() => editTab(false)}>
      <div className="tab-model stack">
        <p>
          A small, real model that runs on this device. It needs no key, and your questions stay here. It makes
          mistakes, and nothing corrects them for it.
        </p>
        {files.is === 'checking' && <p role="status">Checking this device…</p>}
        {files.is === 'unavailable' && (
          <p className="notice" data-tone="warn" role="alert">
            {files.why}
          </p>
        )}
        {files.is === 'offered' && <Offered offer={files.offer} downloaded={files.downloaded} />}
        {files.is === 'installing' && <Installing share={files.share} />}
        {files.is === 'kept' && <Stored kept={files.kept} />}
        {problem && (
          <p className="notice" data-tone="danger" role="alert">
            {problem}
          </p>
        )}
      </div>
    </Dialog>
  )
}

function Offered({ offer: { library, wasm, weights }, downloaded }: { offer: Offer; downloaded: number }) {
  const engineBytes = library.bytes + wasm.bytes
  return (
    <>
      <p>
        <strong>{modelName(weights)}</strong> comes from{' '}
        {URL.canParse(weights.url) ? new URL(weights.url).host : 'this site'}, and is kept in this browser for offline
        use. Without a GPU, a question can take minutes.
      </p>
      {downloaded > 0 && (
        <div className="row">
          <span>The first {formatBytes(downloaded)} are here already.</span>
          <button className="button" onClick={() => void removeModel()}>
            Remove
          </button>
        </div>
      )}
      <div className="row">
        <button className="button primary" onClick={() => void installModel()}>
          Download {downloaded > 0 && 'the other '}
          {formatBytes(engineBytes + weights.bytes - downloaded)}
        </button>
        <FilePicker accept=".gguf" onPick={installModel}>
          {(open) => (
            <button className="button" onClick={open}>
              Open a GGUF file, and download {formatBytes(engineBytes)}
            </button>
          )}
        </FilePicker>
      </div>
    </>
  )
}

function Installing({ share }: { share: number }) {
  return (
    <>
      <div className="row">
        <progress aria-label="Getting the model" value={share} />
        <span>{Math.floor(100 * share)}%</span>
        <button className="button" onClick={cancelInstall} autoFocus>
          Cancel
        </button>
      </div>
      <p className="muted small">It carries on if you close this dialog.</p>
    </>
  )
}

function Stored({ kept }: { kept: Kept }) {
  const backend = useTab((tab) => tab.backend)
  function remove() {
    dropTabModel()
    void removeModel()
  }
  return (
    <>
      <p role="status">
        <strong>{modelName(kept)}</strong> is kept in this browser ({formatBytes(kept.bytes)}). A conversation may have{' '}
        {CONTEXT_TOKENS.toLocaleString('en')} tokens.
      </p>
      <div className="row">
        <button className="button primary" onClick={takeTabModel} autoFocus>
          Use this model
        </button>
        {backend && (
          <button className="button" onClick={unload}>
            Free its memory
          </button>
        )}
        <button className="button" onClick={remove}>
          Remove
        </button>
      </div>
    </>
  )
}
