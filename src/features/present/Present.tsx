import { Undo2 } from 'lucide-react'
import { useEffect, useLayoutEffect } from 'react'
import { useScript } from './script.ts'
import { end, returnToScript, toggleOverlay, usePresent } from './store.ts'
import { Dialog } from '../../ui/Dialog.tsx'
import { Elicitations } from '../connections/Elicitations.tsx'
import { Boundary } from '../../ui/Boundary.tsx'
import { BeatView } from './BeatView.tsx'
import { Controls } from './Controls.tsx'
import { COMMANDS, keepFocus, MOVES, onKeyDown } from './keys.ts'
import { NotesWindow } from './Notes.tsx'
import { Lobby } from './Lobby.tsx'
import { AudienceLink } from './AudienceLink.tsx'
import { Status } from './Status.tsx'
import './present.css'

export default function Present({ onStage }: { onStage: boolean }) {
  useLayoutEffect(() => {
    const root = document.documentElement
    root.setAttribute('data-present', onStage ? 'stage' : 'app')
    return () => root.removeAttribute('data-present')
  }, [onStage])
  useEffect(() => {
    addEventListener('keydown', onKeyDown)
    return () => removeEventListener('keydown', onKeyDown)
  }, [])
  return (
    <>
      {onStage ? <Slide /> : <ReturnBar />}
      <NotesWindow />
    </>
  )
}

function Slide() {
  const { at, overlay, since } = usePresent()
  const { title, beats } = useScript()
  const beat = beats[at]
  return (
    <div className="slide" onMouseDown={keepFocus}>
      <header>
        <h1 aria-live="polite">{beat?.say ?? title}</h1>
        <Status />
      </header>
      <main>
        <Boundary name="This beat" resetKeys={[at, since]}>
          {beat ? <BeatView key={at} beat={beat} /> : <Lobby />}
        </Boundary>
      </main>
      <Controls />
      {overlay === 'qr' && <AudienceLink />}
      {overlay === 'keys' && <Keys />}
      {overlay === 'blocked' && (
        <Dialog title="The second window was blocked" onClose={() => toggleOverlay()}>
          Allow pop-ups for this site, then press N again.
        </Dialog>
      )}
      <Elicitations />
    </div>
  )
}

function Keys() {
  return (
    <Dialog title="Keys" onClose={() => toggleOverlay()}>
      <dl className="slide-keys">
        {[...MOVES, ...COMMANDS].map(({ key, label }) => (
          <div key={key}>
            <dt>
              <kbd>{key}</kbd>
            </dt>
            <dd>{label}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  )
}

function ReturnBar() {
  return (
    <aside className="way-back row" aria-label="Presenter mode" onMouseDown={keepFocus}>
      <button className="button primary" aria-keyshortcuts="A" onClick={returnToScript}>
        <Undo2 /> Back to the demo (A)
      </button>
      <button className="button" onClick={end}>
        End the demo
      </button>
      <span className="small">Your sightings return when it ends.</span>
    </aside>
  )
}
