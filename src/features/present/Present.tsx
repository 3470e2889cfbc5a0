import { Undo2 } from 'lucide-react'
import { type MouseEvent, useEffect, useLayoutEffect } from 'react'
import { BEATS } from './demo.ts'
import { end, returnToScript, toggleOverlay, usePresent } from './store.ts'
import { Dialog } from '../../ui/Dialog.tsx'
import { Elicitations } from '../connections/Elicitations.tsx'
import { Boundary } from '../../ui/Boundary.tsx'
import { BeatView } from './BeatView.tsx'
import { Controls } from './Controls.tsx'
import { COMMANDS, MOVES, onKeyDown } from './keys.ts'
import { Lobby } from './Lobby.tsx'
import { AudienceLink } from './AudienceLink.tsx'
import { Status } from './Status.tsx'
import './present.css'

/** Stops a click from focusing a button, which the next Space would then press again. */
function keepFocus(event: MouseEvent) {
  if (event.target instanceof Element && event.target.closest('button, a, summary')) event.preventDefault()
}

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
  return onStage ? <Slide /> : <ReturnBar />
}

function Slide() {
  const { at, overlay, since } = usePresent()
  const beat = BEATS[at]
  return (
    <div className="slide" onMouseDown={keepFocus}>
      <header>
        <h1 aria-live="polite">{beat?.say ?? 'MCP servers, live in ten minutes'}</h1>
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
