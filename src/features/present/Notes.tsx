import { useEffect, useState } from 'react'
import { createPortal } from 'react-dom'
import { useRoute } from '../router/router.ts'
import { keepFocus, move, onKeyDown } from './keys.ts'
import { closeNotes, useNotesWindow } from './notes-window.ts'
import { useScript } from './script.ts'
import { usePresent } from './store.ts'
import './notes.css'

export function NotesWindow() {
  const { popup } = useNotesWindow()
  useEffect(() => closeNotes, [])
  useEffect(() => {
    // The clicker works in whichever window has the focus.
    function forward(event: KeyboardEvent) {
      const presses = [' ', 'Enter'].includes(event.key) && popup?.document.activeElement?.matches('button')
      if (!presses) onKeyDown(event)
    }
    popup?.addEventListener('keydown', forward)
    return () => popup?.removeEventListener('keydown', forward)
  }, [popup])
  return popup && createPortal(<Notes popup={popup} />, popup.document.body)
}

function Notes({ popup }: { popup: Window }) {
  const { at, status, notice } = usePresent()
  const { title, beats } = useScript()
  const onStage = useRoute(({ view }) => view === 'present')
  const beat = beats[at]
  // A cued beat is played by the next press, and so is still to come.
  const next = beat && status === 'cued' ? beat : beats[at + 1]
  return (
    <main className="speaker-notes" onMouseDown={keepFocus}>
      <Clock popup={popup} />
      <section aria-label="Now">
        <p className="muted">{beat ? `Beat ${at + 1} of ${beats.length}` : 'Before the first beat'}</p>
        <h1>{beat?.say ?? title}</h1>
        {status === 'failed' && (
          <p className="notice" data-tone="danger">
            {notice}
          </p>
        )}
        {beat && <p className="said">{beat.notes ?? 'This beat has no notes.'}</p>}
      </section>
      <section aria-label="Next beat" className="row">
        <p>
          <span className="muted">Next:</span> <strong>{next?.say ?? 'The end'}</strong>
        </p>
        <button className="button push" disabled={!onStage} onClick={() => move(-1)}>
          Back
        </button>
        <button className="button primary" disabled={!onStage} onClick={() => move(1)}>
          Next
        </button>
      </section>
    </main>
  )
}

function Clock({ popup }: { popup: Window }) {
  const startedAt = usePresent((present) => present.startedAt)
  const [now, setNow] = useState(Date.now)
  useEffect(() => {
    // The popup's own timer keeps its pace when the slides are hidden.
    const timer = popup.setInterval(() => setNow(Date.now()), 250)
    return () => popup.clearInterval(timer)
  }, [popup])
  const seconds = Math.max(0, Math.floor((now - (startedAt ?? now)) / 1000))
  return (
    <header className="row">
      <strong role="timer" aria-label="Time since the first beat">
        {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, '0')}
      </strong>
      <button className="button" onClick={() => usePresent.setState({ startedAt: Date.now() })}>
        Restart the clock
      </button>
      <time className="push">{new Date(now).toLocaleTimeString([], { timeStyle: 'short' })}</time>
    </header>
  )
}
